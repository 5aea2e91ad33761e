// Uniform integers from any engine, consuming its values as Linux does.
#pragma once
#include <limits>

namespace __ww {

inline unsigned long high_product(unsigned long a, unsigned long b) {
    unsigned long a_low = unsigned(a), a_high = a >> 32, b_low = unsigned(b), b_high = b >> 32;
    unsigned long middle = a_high * b_low + (a_low * b_low >> 32);
    return a_high * b_high + (middle >> 32) + ((unsigned(middle) + a_low * b_high) >> 32);
}

// A uniform value in [0, most].
template <class Engine> unsigned long draw_up_to(Engine &engine, unsigned long most) {
    constexpr unsigned long lowest = Engine::min(), span = Engine::max() - Engine::min();
    if (span == most) return engine() - lowest;
    if (span < most) {
        for (;;) {
            unsigned long high = (span + 1) * __ww::draw_up_to(engine, most / (span + 1));
            unsigned long value = high + (engine() - lowest);
            if (value <= most && value >= high) return value;
        }
    }
    // Whole-word engines use Lemire's multiply and shift; the others divide.
    unsigned long choices = most + 1;
    for (;;) {
        unsigned long value = engine() - lowest;
        if constexpr (span == ~0ul) {
            if (value * choices >= -choices % choices) return high_product(value, choices);
        } else if constexpr (span == ~0u) {
            value *= choices;
            if (unsigned(value) >= -unsigned(choices) % unsigned(choices)) return value >> 32;
        } else {
            using word = std::conditional_t<span <= ~0u, unsigned, unsigned long>;
            word choice = word(value) / (word(span) / word(choices));
            if (choice < choices) return choice;
        }
    }
}

} // namespace __ww

namespace std {

template <class Int = int> class uniform_int_distribution {
    static_assert(is_integral_v<Int>, "template argument must be an integral type");
    Int low, high;

  public:
    using result_type = Int;
    using param_type = uniform_int_distribution;

    uniform_int_distribution() : uniform_int_distribution(0) {}
    explicit uniform_int_distribution(Int a, Int b = numeric_limits<Int>::max()) : low(a), high(b) {}

    template <class Engine> Int operator()(Engine &engine) {
        return Int(__ww::draw_up_to(engine, size_t(high) - size_t(low)) + size_t(low));
    }
    template <class Engine> Int operator()(Engine &engine, param_type other) { return other(engine); }
    Int a() const { return low; }
    Int b() const { return high; }
    Int min() const { return low; }
    Int max() const { return high; }
    param_type param() const { return *this; }
    void param(const param_type &other) { *this = other; }
    void reset() {}
};

} // namespace std
