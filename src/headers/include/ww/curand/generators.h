// Each generator's state, and how it is seeded, stepped and jumped.
#pragma once

/// The state of one thread's random numbers. Set it up with `curand_init`.
typedef struct curandStateXORWOW {
    unsigned d, v[5];
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;

/// The state of a generator that makes four numbers at a time from a counter, and is quick to set up.
typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE;
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

extern "C" __host__ __device__ void __ww_xorwow_jump(unsigned *words, unsigned long long count, int powerOfTwo);

namespace __ww::random {
constexpr unsigned weylStep = 362437;

inline __host__ __device__ void jump(curandState *state, unsigned long long count, int powerOfTwo) {
    if (count == 0) return;
    unsigned words[5];
    for (int at = 0; at < 5; ++at) words[at] = state->v[at];
    __ww_xorwow_jump(words, count, powerOfTwo);
    for (int at = 0; at < 5; ++at) state->v[at] = words[at];
    if (powerOfTwo == 0) state->d += weylStep * (unsigned)count;
}

inline __host__ __device__ curandState seeded(unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
    unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573u, high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    curandState state = {6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    jump(&state, subsequence, 67);
    jump(&state, offset, 0);
    return state;
}

// Marsaglia's xorwow.
inline __host__ __device__ unsigned next(curandState *state) {
    unsigned *v = state->v, first = v[0], last = v[4];
    first ^= first >> 2;
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = last;
    v[4] = last ^= last << 4 ^ first ^ first << 1;
    return last + (state->d += weylStep);
}

// Adds to the 128-bit counter, and makes the four numbers for it by ten rounds of Salmon and others' Philox.
inline __device__ void advance(curandStatePhilox4_32_10 *state, unsigned long long low, unsigned long long high) {
    uint4 c = state->ctr;
    unsigned long long before = c.x | (unsigned long long)c.y << 32;
    low += before;
    high += (c.z | (unsigned long long)c.w << 32) + (low < before);
    state->ctr = c = make_uint4(low, low >> 32, high, high >> 32);
    uint2 key = state->key;
    for (int round = 0; round < 10; ++round, key.x += 0x9e3779b9, key.y += 0xbb67ae85) {
        unsigned long long a = 0xd2511f53ull * c.x, b = 0xcd9e8d57ull * c.z;
        c = make_uint4(b >> 32 ^ c.y ^ key.x, b, a >> 32 ^ c.w ^ key.y, a);
    }
    state->output = c;
}

inline __device__ unsigned next(curandStatePhilox4_32_10 *state) {
    uint4 made = state->output;
    unsigned at = state->STATE;
    state->STATE = (at + 1) % 4;
    if (at == 3) advance(state, 1, 0);
    return at == 0 ? made.x : at == 1 ? made.y : at == 2 ? made.z : made.w;
}

template <class Real, class State> __host__ __device__ Real uniform(State *state) {
    unsigned bits = next(state);
    if constexpr (sizeof(Real) == 4) return fmaf(bits, 0x1p-32f, 0x1p-33f);
    else return fma((double)(bits ^ (unsigned long long)next(state) << 21), 0x1p-53, 0x1p-54);
}

// Box and Muller's transform makes two at a time.
template <class State> __host__ __device__ float2 normals(State *state) {
    constexpr float turn = 6.2831855f * 0x1p-32f;
    float radius = sqrtf(-2 * logf(uniform<float>(state))), angle = fmaf(next(state), turn, turn / 2);
    return {radius * sinf(angle), radius * cosf(angle)};
}

template <class State> __host__ __device__ double2 doubleNormals(State *state) {
    double radius = sqrt(-2 * log(uniform<double>(state))), halfTurns = 2 * uniform<double>(state);
    return {radius * sinpi(halfTurns), radius * cospi(halfTurns)};
}
} // namespace __ww::random
