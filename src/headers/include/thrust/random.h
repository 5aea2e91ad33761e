#pragma once
#include <cmath>
#include <cstdint>
#include <limits>
#include <ww/std/unsupported.h>

namespace thrust {
namespace random {

template <class UInt, UInt A, UInt C, UInt M> class linear_congruential_engine {
    static_assert(M <= 0xfffffffful, "Warpwalk supports a modulus of up to 32 bits, or 0");
    UInt state;

    __host__ __device__ static UInt reduce(unsigned long x) {
        if constexpr (M == 0) return UInt(x);
        else return UInt(x % M);
    }

  public:
    using result_type = UInt;
    static constexpr UInt multiplier = A, increment = C, modulus = M, default_seed = 1, min = C == 0,
                          max = M - 1;

    __host__ __device__ explicit linear_congruential_engine(UInt value = default_seed) { seed(value); }
    __host__ __device__ void seed(UInt value = default_seed) {
        state = reduce(C) == 0 && reduce(value) == 0 ? 1 : reduce(value);
    }
    __host__ __device__ UInt operator()() { return state = reduce((unsigned long)A * state + C); }
    /// Skips `n` values in about log n steps, so that each thread can have its own part of one sequence.
    __host__ __device__ void discard(unsigned long long n) {
        for (unsigned long a = A, c = C; n; n /= 2) {
            if (n % 2) state = reduce(a * state + c);
            c = reduce(a * c + c);
            a = reduce(a * a);
        }
    }
    __host__ __device__ bool operator==(const linear_congruential_engine &other) const {
        return state == other.state;
    }
    __host__ __device__ bool operator!=(const linear_congruential_engine &other) const {
        return state != other.state;
    }
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;

__WW_UNSUPPORTED_CLASS("this Thrust engine (minstd_rand works)", ranlux24)
__WW_UNSUPPORTED_CLASS("this Thrust engine (minstd_rand works)", ranlux48)
__WW_UNSUPPORTED_CLASS("this Thrust engine (minstd_rand works)", taus88)

template <class Real = double> class uniform_real_distribution {
    Real low, high;

  public:
    using result_type = Real;
    __host__ __device__ explicit uniform_real_distribution(Real a = 0, Real b = 1) : low(a), high(b) {}
    __host__ __device__ Real a() const { return low; }
    __host__ __device__ Real b() const { return high; }
    __host__ __device__ Real min() const { return low; }
    __host__ __device__ Real max() const { return high; }
    __host__ __device__ void reset() {}
    template <class Engine> __host__ __device__ Real operator()(Engine &engine) {
        return Real(engine() - Engine::min) / (1 + Real(Engine::max - Engine::min)) * (high - low) + low;
    }
};

template <class Int = int> class uniform_int_distribution {
    static constexpr Int largest = std::numeric_limits<Int>::max();
    Int low, high;

  public:
    using result_type = Int;
    __host__ __device__ explicit uniform_int_distribution(Int a = 0, Int b = largest) : low(a), high(b) {}
    __host__ __device__ Int a() const { return low; }
    __host__ __device__ Int b() const { return high; }
    __host__ __device__ Int min() const { return low; }
    __host__ __device__ Int max() const { return high; }
    __host__ __device__ void reset() {}
    template <class Engine> __host__ __device__ Int operator()(Engine &engine) {
        return Int(uniform_real_distribution<double>(low, double(high) + 1)(engine));
    }
};

template <class Real = double> class normal_distribution {
    Real centre, spread;

  public:
    using result_type = Real;
    __host__ __device__ explicit normal_distribution(Real mean = 0, Real stddev = 1)
        : centre(mean), spread(stddev) {}
    __host__ __device__ Real mean() const { return centre; }
    __host__ __device__ Real stddev() const { return spread; }
    __host__ __device__ void reset() {}
    // Inverts the distribution function, from whichever tail is nearer.
    template <class Engine> __host__ __device__ Real operator()(Engine &engine) {
        const auto span = Engine::max - Engine::min, drawn = engine() - Engine::min;
        const bool upper = drawn > span / 2;
        const Real step = Real(1.0 / span), tail = (upper ? span - drawn : drawn) * step + step / 2;
        return centre + spread * Real(upper ? M_SQRT2 : -M_SQRT2) * ::erfcinv(2 * tail);
    }
};

} // namespace random

using random::default_random_engine;
using random::linear_congruential_engine;
using random::minstd_rand;
using random::minstd_rand0;
using random::normal_distribution;
using random::ranlux24;
using random::ranlux48;
using random::taus88;
using random::uniform_int_distribution;
using random::uniform_real_distribution;

} // namespace thrust
