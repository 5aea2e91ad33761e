#pragma once
#include <cmath>
#include <cstdint>
#include <limits>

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

template <class UInt, size_t Bits, size_t ShortLag, size_t LongLag> class subtract_with_carry_engine {
    UInt history[LongLag], carry;
    size_t oldest;

  public:
    using result_type = UInt;
    static constexpr UInt default_seed = 19780503, min = 0, max = (UInt(1) << Bits) - 1;

    __host__ __device__ explicit subtract_with_carry_engine(UInt value = default_seed) { seed(value); }
    __host__ __device__ void seed(UInt value = default_seed) {
        linear_congruential_engine<uint32_t, 40014, 0, 2147483563> source(value ? value : default_seed);
        for (UInt &word : history) word = source() & max;
        carry = history[LongLag - 1] == 0;
        oldest = 0;
    }
    __host__ __device__ UInt operator()() {
        const UInt recent = history[(oldest + LongLag - ShortLag) % LongLag], taken = history[oldest] + carry;
        const UInt result = history[oldest] = (recent - taken) & max;
        carry = recent < taken;
        oldest = (oldest + 1) % LongLag;
        return result;
    }
    __host__ __device__ void discard(unsigned long long n) {
        while (n--) (*this)();
    }
};

/// Gives the first `Used` of every `Block` values of another engine.
template <class Engine, size_t Block, size_t Used> class discard_block_engine {
    Engine engine;
    size_t given = 0;

  public:
    using result_type = typename Engine::result_type;
    static constexpr result_type min = Engine::min, max = Engine::max;

    __host__ __device__ explicit discard_block_engine(result_type value = Engine::default_seed)
        : engine(value) {}
    __host__ __device__ void seed(result_type value = Engine::default_seed) {
        *this = discard_block_engine(value);
    }
    __host__ __device__ result_type operator()() {
        if (given == Used) engine.discard(Block - Used);
        given = given % Used + 1;
        return engine();
    }
    __host__ __device__ void discard(unsigned long long n) {
        while (n--) (*this)();
    }
};

using ranlux24_base = subtract_with_carry_engine<uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<uint64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

/// L'Ecuyer's combination of three shift registers.
class taus88 {
    uint32_t a, b, c;

    __host__ __device__ static uint32_t step(uint32_t &state, int bits, int tap, int shift) {
        const uint32_t feedback = (state << tap ^ state) >> (bits - shift);
        return state = (state & ~0u << (32 - bits)) << shift ^ feedback;
    }

  public:
    using result_type = uint32_t;
    static constexpr uint32_t default_seed = 341, min = 0, max = 0xffffffff;

    __host__ __device__ explicit taus88(uint32_t value = default_seed) { seed(value); }
    __host__ __device__ void seed(uint32_t value = default_seed) { a = b = c = value; }
    __host__ __device__ uint32_t operator()() {
        return step(a, 31, 13, 12) ^ step(b, 29, 2, 4) ^ step(c, 28, 3, 17);
    }
    __host__ __device__ void discard(unsigned long long n) {
        while (n--) (*this)();
    }
};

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
using random::discard_block_engine;
using random::linear_congruential_engine;
using random::minstd_rand;
using random::minstd_rand0;
using random::normal_distribution;
using random::ranlux24;
using random::ranlux24_base;
using random::ranlux48;
using random::ranlux48_base;
using random::subtract_with_carry_engine;
using random::taus88;
using random::uniform_int_distribution;
using random::uniform_real_distribution;

} // namespace thrust
