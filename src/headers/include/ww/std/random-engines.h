// The standard's random number engines, and their seeding.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace __ww {

// Seeds that are classes are seed sequences.
template <class Seeds, class Engine>
using if_seed_sequence =
    std::enable_if_t<__is_class(Seeds) && !__is_same(std::remove_const_t<Seeds>, Engine), int>;

constexpr unsigned long low_bits(size_t n) { return ~0ul >> (64 - n); }

} // namespace __ww

namespace std {

class seed_seq {
    vector<uint32_t> seeds;

  public:
    using result_type = uint32_t;

    seed_seq() {}
    template <class T> seed_seq(initializer_list<T> list) : seeds(list.begin(), list.end()) {}
    template <class It> seed_seq(It first, It last) : seeds(first, last) {}

    size_t size() const { return seeds.size(); }
    template <class Out> void param(Out out) const { std::copy(seeds.begin(), seeds.end(), out); }
    template <class It> void generate(It out, It last) {
        const size_t n = last - out, s = seeds.size(), rounds = n > s ? n : s + 1;
        if (n == 0) return;
        const size_t lag = n >= 623 ? 11 : n >= 68 ? 7 : n >= 39 ? 5 : n >= 7 ? 3 : (n - 1) / 2;
        const size_t p = (n - lag) / 2, q = p + lag;
        std::fill(out, last, 0x8b8b8b8bu);
        for (size_t k = 0; k < rounds; k++) {
            uint32_t x = out[k % n] ^ out[(k + p) % n] ^ out[(k + n - 1) % n];
            uint32_t r1 = 1664525u * (x ^ x >> 27),
                     r2 = r1 + (k == 0 ? s : k % n + (k <= s ? seeds[k - 1] : 0));
            out[(k + p) % n] = uint32_t(out[(k + p) % n] + r1);
            out[(k + q) % n] = uint32_t(out[(k + q) % n] + r2);
            out[k % n] = r2;
        }
        for (size_t k = rounds; k < rounds + n; k++) {
            uint32_t x = out[k % n] + out[(k + p) % n] + out[(k + n - 1) % n];
            uint32_t r3 = 1566083941u * (x ^ x >> 27), r4 = r3 - k % n;
            out[(k + p) % n] ^= r3;
            out[(k + q) % n] ^= r4;
            out[k % n] = r4;
        }
    }
};

template <class UInt, UInt A, UInt C, UInt M> class linear_congruential_engine {
    static_assert(M <= 0xfffffffful, "Warpwalk supports a modulus of up to 32 bits, or 0");
    UInt state;

    static constexpr UInt reduce(unsigned long x) {
        if constexpr (M == 0) return UInt(x);
        else return UInt(x % M);
    }

  public:
    using result_type = UInt;
    static constexpr UInt multiplier = A, increment = C, modulus = M, default_seed = 1;
    static constexpr UInt min() { return C == 0; }
    static constexpr UInt max() { return M - 1; }

    linear_congruential_engine() { seed(); }
    explicit linear_congruential_engine(UInt value) { seed(value); }
    template <class Seeds, __ww::if_seed_sequence<Seeds, linear_congruential_engine> = 0>
    explicit linear_congruential_engine(Seeds &seeds) {
        seed(seeds);
    }
    void seed(UInt value = default_seed) { state = reduce(C) == 0 && reduce(value) == 0 ? 1 : reduce(value); }
    template <class Seeds, __ww::if_seed_sequence<Seeds, linear_congruential_engine> = 0>
    void seed(Seeds &seeds) {
        uint32_t words[4];
        seeds.generate(words, words + 4);
        seed(words[3]);
    }

    UInt operator()() {
        if constexpr (C == 0 && M >> 31 == 0 && M % A < M / A) {
            // Schrage's method stays within 32 bits, which is much quicker to interpret.
            constexpr int quotient = M / A, remainder = M % A;
            int x = int(state), next = int(A) * (x % quotient) - remainder * (x / quotient);
            return state = unsigned(next < 0 ? next + int(M) : next);
        } else {
            return state = reduce((unsigned long)A * state + C);
        }
    }
    void discard(unsigned long long n) {
        while (n--) (*this)();
    }
    bool operator==(const linear_congruential_engine &other) const { return state == other.state; }
    bool operator!=(const linear_congruential_engine &other) const { return state != other.state; }
    template <class Char>
    friend basic_ostream<Char> &operator<<(basic_ostream<Char> &stream,
                                           const linear_congruential_engine &engine) {
        return stream << engine.state;
    }
    template <class Char>
    friend basic_istream<Char> &operator>>(basic_istream<Char> &stream, linear_congruential_engine &engine) {
        return stream >> engine.state;
    }
};

template <class UInt, size_t W, size_t N, size_t M, size_t R, UInt A, size_t U, UInt D, size_t S, UInt B,
          size_t T, UInt C, size_t L, UInt F>
class mersenne_twister_engine {
    // 32-bit arithmetic is much quicker to interpret.
    using word = conditional_t<W <= 32, unsigned, unsigned long>;
    static constexpr word mask = __ww::low_bits(W), lower = __ww::low_bits(R);
    word state[N];
    unsigned next;

    void twist() {
        for (unsigned i = 0; i < N; i++) {
            word joined = (state[i] & ~lower) | (state[i + 1 < N ? i + 1 : 0] & lower);
            state[i] = state[i < N - M ? i + M : i + M - N] ^ joined >> 1 ^ (joined & 1 ? word(A) : 0);
        }
        next = 0;
    }

  public:
    using result_type = UInt;
    static constexpr size_t word_size = W, state_size = N;
    static constexpr UInt default_seed = 5489;
    static constexpr UInt min() { return 0; }
    static constexpr UInt max() { return mask; }

    mersenne_twister_engine() { seed(); }
    explicit mersenne_twister_engine(UInt value) { seed(value); }
    template <class Seeds, __ww::if_seed_sequence<Seeds, mersenne_twister_engine> = 0>
    explicit mersenne_twister_engine(Seeds &seeds) {
        seed(seeds);
    }
    void seed(UInt value = default_seed) {
        word x = state[0] = value & mask;
        for (unsigned i = 1; i < N; i++) x = state[i] = (word(F) * (x ^ x >> (W - 2)) + i) & mask;
        next = N;
    }
    template <class Seeds, __ww::if_seed_sequence<Seeds, mersenne_twister_engine> = 0>
    void seed(Seeds &seeds) {
        uint32_t words[sizeof state / 4];
        seeds.generate(words, words + sizeof state / 4);
        ::memcpy(state, words, sizeof state);
        next = N;
    }

    UInt operator()() {
        if (next == N) twist();
        word x = state[next++];
        x ^= x >> U & word(D);
        x ^= x << S & word(B);
        x ^= x << T & word(C);
        return x ^ x >> L;
    }
    void discard(unsigned long long n) {
        while (n--) (*this)();
    }
    bool operator==(const mersenne_twister_engine &other) const {
        return next == other.next && ::memcmp(state, other.state, sizeof state) == 0;
    }
    bool operator!=(const mersenne_twister_engine &other) const { return !(*this == other); }
    template <class Char>
    friend basic_ostream<Char> &operator<<(basic_ostream<Char> &stream,
                                           const mersenne_twister_engine &engine) {
        for (word x : engine.state) stream << x << ' ';
        return stream << engine.next;
    }
    template <class Char>
    friend basic_istream<Char> &operator>>(basic_istream<Char> &stream, mersenne_twister_engine &engine) {
        for (word &x : engine.state) stream >> x;
        return stream >> engine.next;
    }
};

template <class UInt, size_t W, size_t Short, size_t Long> class subtract_with_carry_engine {
    UInt state[Long], carry;
    size_t next;

  public:
    using result_type = UInt;
    static constexpr UInt default_seed = 19780503;
    static constexpr UInt min() { return 0; }
    static constexpr UInt max() { return __ww::low_bits(W); }

    subtract_with_carry_engine() { seed(); }
    explicit subtract_with_carry_engine(UInt value) { seed(value); }
    void seed(UInt value = default_seed) {
        linear_congruential_engine<unsigned long, 40014, 0, 2147483563> source(value ? value : default_seed);
        for (UInt &word : state) {
            unsigned long low = source();
            word = (W > 32 ? low + (source() << 32) : low) & max();
        }
        carry = state[Long - 1] == 0;
        next = 0;
    }

    UInt operator()() {
        UInt recent = state[(next + Long - Short) % Long], oldest = state[next] + carry;
        UInt result = state[next] = (recent - oldest) & max();
        carry = recent < oldest;
        next = (next + 1) % Long;
        return result;
    }
    void discard(unsigned long long n) {
        while (n--) (*this)();
    }
};

template <class Engine, size_t Block, size_t Used> class discard_block_engine {
    Engine source;
    size_t used = 0;

  public:
    using result_type = typename Engine::result_type;
    static constexpr result_type min() { return Engine::min(); }
    static constexpr result_type max() { return Engine::max(); }

    discard_block_engine() {}
    explicit discard_block_engine(result_type value) : source(value) {}
    void seed(result_type value = Engine::default_seed) { *this = discard_block_engine(value); }

    result_type operator()() {
        if (used == Used) {
            source.discard(Block - Used);
            used = 0;
        }
        used++;
        return source();
    }
    void discard(unsigned long long n) {
        while (n--) (*this)();
    }
};

template <class Engine, size_t K> class shuffle_order_engine {
  public:
    using result_type = typename Engine::result_type;
    static constexpr result_type min() { return Engine::min(); }
    static constexpr result_type max() { return Engine::max(); }

    shuffle_order_engine() { seed(); }
    explicit shuffle_order_engine(result_type value) { seed(value); }
    void seed(result_type value = Engine::default_seed) {
        source.seed(value);
        for (result_type &entry : table) entry = source();
        last = source();
    }

    result_type operator()() {
        result_type &entry = table[K * (last - min()) / (max() - min() + 1)];
        return last = std::exchange(entry, source());
    }
    void discard(unsigned long long n) {
        while (n--) (*this)();
    }

  private:
    Engine source;
    result_type table[K], last;
};

using minstd_rand0 = linear_congruential_engine<unsigned long, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<unsigned long, 48271, 0, 2147483647>;
using mt19937 = mersenne_twister_engine<unsigned long, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff, 7,
                                        0x9d2c5680, 15, 0xefc60000, 18, 1812433253>;
using mt19937_64 =
    mersenne_twister_engine<unsigned long, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29, 0x5555555555555555, 17,
                            0x71d67fffeda60000, 37, 0xfff7eee000000000, 43, 6364136223846793005>;
using ranlux24_base = subtract_with_carry_engine<unsigned long, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<unsigned long, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using knuth_b = shuffle_order_engine<minstd_rand0, 256>;
using default_random_engine = minstd_rand0;

/// A source of seeds. Here it gives the same values in every run, so that a run can be replayed.
class random_device {
  public:
    using result_type = unsigned;
    static constexpr unsigned min() { return 0; }
    static constexpr unsigned max() { return ~0u; }

    random_device() {}
    explicit random_device(const string &) {}
    random_device(const random_device &) = delete;

    double entropy() const noexcept { return 0; }
    unsigned operator()() {
        static unsigned long counter = 0;
        unsigned long x = counter += 0x9e3779b97f4a7c15;
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        return unsigned((x ^ x >> 31) >> 32);
    }
};

} // namespace std
