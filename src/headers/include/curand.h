// cuRAND from the host, with its default generator. As in the real library, 4,096 threads take turns along the array.
#pragma once
#include <ww/curand/generators.h>

typedef enum curandStatus {
    CURAND_STATUS_SUCCESS, CURAND_STATUS_VERSION_MISMATCH = 100, CURAND_STATUS_NOT_INITIALIZED,
    CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_OUT_OF_RANGE,
    CURAND_STATUS_LENGTH_NOT_MULTIPLE, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED, CURAND_STATUS_LAUNCH_FAILURE = 201,
    CURAND_STATUS_PREEXISTING_FAILURE, CURAND_STATUS_INITIALIZATION_FAILED, CURAND_STATUS_ARCH_MISMATCH,
    CURAND_STATUS_INTERNAL_ERROR = 999,
} curandStatus_t;

typedef enum curandRngType { CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW } curandRngType_t;

/// Fills arrays with random numbers. Make one with `curandCreateGenerator`.
typedef struct curandGenerator_st {
    bool onHost, isSeeded;
    unsigned long long seed, offset;
    cudaStream_t stream;
    curandState *states;
} *curandGenerator_t;

namespace __ww::random {
constexpr unsigned sequences = 4096, threadsInBlock = 64;

// Each draws one piece of an array: a value, or a pair.
struct Bits {
    __host__ __device__ void operator()(curandState *state, unsigned *out, size_t at) const { out[at] = next(state); }
};
template <class Real> struct Uniform {
    __host__ __device__ void operator()(curandState *state, Real *out, size_t at) const { out[at] = uniform<Real>(state); }
};
template <class Real> struct Normal {
    Real mean, deviation;
    bool exponential;
    __host__ __device__ Real shaped(Real x) const { return x = mean + deviation * x, exponential ? exp(x) : x; }
    template <class Pair> __host__ __device__ void store(Real *out, Pair pair) const { out[0] = shaped(pair.x), out[1] = shaped(pair.y); }
    __host__ __device__ void operator()(curandState *state, Real *out, size_t at) const {
        if constexpr (sizeof(Real) == 4) store(out + 2 * at, normals(state));
        else store(out + 2 * at, doubleNormals(state));
    }
};

inline __host__ __device__ void seedSequence(curandGenerator_st generator, unsigned sequence) {
    unsigned long long used = generator.offset / sequences + (sequence < generator.offset % sequences);
    generator.states[sequence] = seeded(generator.seed, sequence, used);
}

template <class Draw, class T> __host__ __device__ void drawSequence(curandGenerator_st generator, unsigned first, Draw draw, T *out, size_t pieces) {
    if (first >= pieces) return;
    curandState *home = generator.states + (generator.offset + first) % sequences, state = *home;
    for (size_t at = first; at < pieces; at += sequences) draw(&state, out, at);
    *home = state;
}
} // namespace __ww::random

namespace curandKernels {
template <class Generator> __global__ void seed(Generator generator) { __ww::random::seedSequence(generator, blockIdx.x * blockDim.x + threadIdx.x); }
template <class Draw, class T> __global__ void generate(curandGenerator_st generator, Draw draw, T *out, size_t pieces) {
    __ww::random::drawSequence(generator, blockIdx.x * blockDim.x + threadIdx.x, draw, out, pieces);
}
} // namespace curandKernels

/// Seeds the generator now, which the first `curandGenerate` call would otherwise take time to do.
inline curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    using namespace __ww::random;
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    constexpr size_t bytes = sequences * sizeof(curandState);
    if (generator->onHost) {
        if (!generator->states) generator->states = (curandState *)malloc(bytes);
        for (unsigned sequence = 0; sequence < sequences; ++sequence) seedSequence(*generator, sequence);
    } else {
        if (!generator->states && cudaMalloc(&generator->states, bytes)) return CURAND_STATUS_ALLOCATION_FAILED;
        curandKernels::seed<<<sequences / threadsInBlock, threadsInBlock, 0, generator->stream>>>(*generator);
    }
    generator->isSeeded = true;
    return CURAND_STATUS_SUCCESS;
}

namespace __ww::random {
template <class Draw, class T> curandStatus_t generate(curandGenerator_t generator, Draw draw, T *out, size_t count, unsigned inPiece = 1) {
    if (count % inPiece) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (curandStatus_t status = generator && generator->isSeeded ? CURAND_STATUS_SUCCESS : curandGenerateSeeds(generator)) return status;
    size_t pieces = count / inPiece;
    if (generator->onHost) for (unsigned first = 0; first < sequences; ++first) drawSequence(*generator, first, draw, out, pieces);
    else curandKernels::generate<<<sequences / threadsInBlock, threadsInBlock, 0, generator->stream>>>(*generator, draw, out, pieces);
    generator->offset += pieces;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus_t create(curandGenerator_t *generator, curandRngType_t type, bool onHost) {
    if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW) return CURAND_STATUS_TYPE_ERROR;
    *generator = new curandGenerator_st{onHost};
    return CURAND_STATUS_SUCCESS;
}
} // namespace __ww::random

/// Makes a generator that fills device memory.
inline curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) { return __ww::random::create(generator, type, false); }
/// Makes a generator that fills host memory with the same numbers.
inline curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) { return __ww::random::create(generator, type, true); }

inline curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->onHost) free(generator->states);
    else cudaFree(generator->states);
    delete generator;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->offset = offset, generator->isSeeded = false;
    return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->seed = seed, generator->isSeeded = false;
    return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

/// Fills an array with random 32-bit words.
inline curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *out, size_t count) { return __ww::random::generate(generator, __ww::random::Bits{}, out, count); }

#define __WW_DISTRIBUTIONS(Real, suffix) \
    inline curandStatus_t curandGenerateUniform##suffix(curandGenerator_t generator, Real *out, size_t count) { \
        return __ww::random::generate(generator, __ww::random::Uniform<Real>{}, out, count); \
    } \
    inline curandStatus_t curandGenerateNormal##suffix(curandGenerator_t generator, Real *out, size_t count, Real mean, Real deviation) { \
        return __ww::random::generate(generator, __ww::random::Normal<Real>{mean, deviation, false}, out, count, 2); \
    } \
    inline curandStatus_t curandGenerateLogNormal##suffix(curandGenerator_t generator, Real *out, size_t count, Real mean, Real deviation) { \
        return __ww::random::generate(generator, __ww::random::Normal<Real>{mean, deviation, true}, out, count, 2); \
    }
__WW_DISTRIBUTIONS(float, )
__WW_DISTRIBUTIONS(double, Double)
#undef __WW_DISTRIBUTIONS

[[ww::unsupported("this generator of cuRAND")]] extern const curandRngType
    CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10,
    CURAND_RNG_QUASI_DEFAULT, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SOBOL64,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
[[ww::unsupported("this part of cuRAND")]] extern curandStatus_t
    curandGeneratePoisson(...), curandGenerateLongLong(...), curandSetGeneratorOrdering(...), curandGetVersion(...),
    curandSetQuasiRandomGeneratorDimensions(...), curandGetDirectionVectors32(...), curandGetDirectionVectors64(...);
