// cuRAND in a kernel: the XORWOW and Philox generators, which give the real library's sequences.
#pragma once
#include <curand.h>

/// Sets up a generator. Give every thread the same seed and its own `subsequence`, such as its index.
inline __device__ void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, curandState *state) {
    *state = __ww::random::seeded(seed, subsequence, offset);
}
/// Moves a generator on by this many numbers.
inline __device__ void skipahead(unsigned long long count, curandState *state) { __ww::random::jump(state, count, 0); }
inline __device__ void skipahead_sequence(unsigned long long count, curandState *state) { __ww::random::jump(state, count, 67); }

inline __device__ void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
    unsigned at = state->STATE + count % 4;
    state->STATE = at % 4;
    __ww::random::advance(state, count / 4 + at / 4, 0);
}
inline __device__ void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) { __ww::random::advance(state, 0, count); }
inline __device__ void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, curandStatePhilox4_32_10 *state) {
    *state = {{}, {}, make_uint2(seed, seed >> 32), (unsigned)offset % 4};
    __ww::random::advance(state, offset / 4, subsequence);
}

/// 32 random bits.
template <class State> __device__ unsigned curand(State *state) { return __ww::random::next(state); }
/// A random number above 0, up to and including 1.
template <class State> __device__ float curand_uniform(State *state) { return __ww::random::uniform<float>(state); }
/// A random number above 0, up to and including 1.
inline __device__ double curand_uniform_double(curandState *state) { return __ww::random::uniform<double>(state); }
inline __device__ double curand_uniform_double(curandStatePhilox4_32_10 *state) { return (curand(state) + 1.0) * 0x1p-32; }

template <class State> __device__ float2 curand_normal2(State *state) { return __ww::random::normals(state); }
template <class State> __device__ double2 curand_normal2_double(State *state) { return __ww::random::doubleNormals(state); }

namespace __ww::random {
enum Spare { none, normal, logNormal };

// Gives the second of a pair if the last call of this kind left one.
template <class Real, class Draw> __device__ Real oneOfPair(Spare kind, int &held, Real &spare, Draw draw) {
    if (held == kind) return held = none, spare;
    auto pair = draw();
    return held = kind, spare = pair.y, pair.x;
}
} // namespace __ww::random

template <class State> __device__ float2 curand_log_normal2(State *state, float mean, float deviation) {
    float2 pair = curand_normal2(state);
    return {expf(mean + deviation * pair.x), expf(mean + deviation * pair.y)};
}
template <class State> __device__ double2 curand_log_normal2_double(State *state, double mean, double deviation) {
    double2 pair = curand_normal2_double(state);
    return {exp(mean + deviation * pair.x), exp(mean + deviation * pair.y)};
}

/// A normally distributed number, with mean 0 and standard deviation 1.
template <class State> __device__ float curand_normal(State *state) {
    return oneOfPair(__ww::random::normal, state->boxmuller_flag, state->boxmuller_extra, [=] { return curand_normal2(state); });
}
/// A normally distributed number, with mean 0 and standard deviation 1.
template <class State> __device__ double curand_normal_double(State *state) {
    return oneOfPair(__ww::random::normal, state->boxmuller_flag_double, state->boxmuller_extra_double, [=] { return curand_normal2_double(state); });
}
template <class State> __device__ float curand_log_normal(State *state, float mean, float deviation) {
    return oneOfPair(__ww::random::logNormal, state->boxmuller_flag, state->boxmuller_extra, [=] { return curand_log_normal2(state, mean, deviation); });
}
template <class State> __device__ double curand_log_normal_double(State *state, double mean, double deviation) {
    return oneOfPair(__ww::random::logNormal, state->boxmuller_flag_double, state->boxmuller_extra_double,
                     [=] { return curand_log_normal2_double(state, mean, deviation); });
}

inline __device__ uint4 curand4(curandStatePhilox4_32_10 *state) { return {curand(state), curand(state), curand(state), curand(state)}; }
inline __device__ float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state), curand_uniform(state)};
}
inline __device__ float4 curand_normal4(curandStatePhilox4_32_10 *state) {
    float2 first = curand_normal2(state), second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}

[[ww::unsupported("this generator of cuRAND")]] typedef int
    curandStateMRG32k3a, curandStateMRG32k3a_t, curandStateMtgp32, curandStateMtgp32_t, curandStateSobol32, curandStateSobol32_t,
    curandStateSobol64, curandStateSobol64_t, curandStateScrambledSobol32, curandStateScrambledSobol32_t,
    curandStateScrambledSobol64, curandStateScrambledSobol64_t;
[[ww::unsupported("this distribution of cuRAND")]] extern __device__ int
    curand_poisson(...), curand_poisson4(...), curand_discrete(...), curand_discrete4(...),
    curand_log_normal4(...), curand_uniform2_double(...), curand_uniform4_double(...),
    curand_normal4_double(...);
