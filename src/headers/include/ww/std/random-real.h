// Distributions of real numbers. Each draws from its engine, and rounds, as on Linux.
#pragma once
#include <cmath>
#include <limits>

namespace __ww {

// How many draws supply the bits, when each can give `span + 1` values.
constexpr size_t draws_for(size_t bits, unsigned long span) {
    size_t each = span == ~0ul;
    for (unsigned long values = span == ~0ul ? span : span + 1; values > 1; values /= 2) each++;
    return bits > each ? (bits + each - 1) / each : 1;
}

} // namespace __ww

namespace std {

template <class Real, size_t Bits, class Engine> Real generate_canonical(Engine &engine) {
    constexpr unsigned long lowest = Engine::min(), span = Engine::max() - Engine::min();
    constexpr size_t digits = numeric_limits<Real>::digits,
                     draws = __ww::draws_for(Bits < digits ? Bits : digits, span);
    constexpr double values = double(span) + 1;
    using word = conditional_t<span <= ~0u, unsigned, unsigned long>;
    Real sum = Real(word(engine()) - word(lowest)), scale = Real(values);
    for (size_t i = 1; i < draws; i++) {
        sum += Real(word(engine()) - word(lowest)) * scale;
        scale *= values;
    }
    sum /= scale;
    constexpr Real under_one = 1 - numeric_limits<Real>::epsilon() / 2;
    return sum < 1 ? sum : under_one;
}

} // namespace std

namespace __ww {

template <class Real, class Engine> Real unit(Engine &engine) {
    return std::generate_canonical<Real, 64>(engine);
}

// What the distributions share. Each serves as its own param_type.
template <class Self, class Result, bool Signed = false> struct distribution {
    using result_type = Result;
    using param_type = Self;

    Self param() const { return static_cast<const Self &>(*this); }
    void param(const Self &other) { static_cast<Self &>(*this) = other; }
    void reset() {}
    Result min() const { return Signed ? std::numeric_limits<Result>::lowest() : Result(0); }
    Result max() const { return std::numeric_limits<Result>::max(); }
    template <class Engine> Result operator()(Engine &engine) {
        return static_cast<Self *>(this)->draw(engine);
    }
    template <class Engine> Result operator()(Engine &engine, Self other) { return other.draw(engine); }
};

} // namespace __ww

namespace std {

template <class Real = double>
class uniform_real_distribution : public __ww::distribution<uniform_real_distribution<Real>, Real> {
    static_assert(is_floating_point_v<Real>, "result_type must be a floating point type");
    Real low, high;

  public:
    explicit uniform_real_distribution(Real a = 0, Real b = 1) : low(a), high(b) {}
    Real a() const { return low; }
    Real b() const { return high; }
    Real min() const { return low; }
    Real max() const { return high; }
    template <class Engine> Real draw(Engine &engine) {
        return std::generate_canonical<Real, 64>(engine) * (high - low) + low;
    }
};

template <class Real = double>
class normal_distribution : public __ww::distribution<normal_distribution<Real>, Real, true> {
    static_assert(is_floating_point_v<Real>, "result_type must be a floating point type");
    Real centre, spread, spare = 0;
    bool has_spare = false;

  public:
    explicit normal_distribution(Real mean = 0, Real stddev = 1) : centre(mean), spread(stddev) {}
    Real mean() const { return centre; }
    Real stddev() const { return spread; }
    void reset() { has_spare = false; }
    // Marsaglia's polar method, which yields two values at a time.
    template <class Engine> Real draw(Engine &engine) {
        has_spare = !has_spare;
        if (!has_spare) return spare * spread + centre;
        Real x, y, square;
        do {
            x = 2 * __ww::unit<Real>(engine) - 1;
            y = 2 * __ww::unit<Real>(engine) - 1;
            square = x * x + y * y;
        } while (square > 1 || square == 0);
        Real scale = std::sqrt(-2 * std::log(square) / square);
        spare = x * scale;
        return y * scale * spread + centre;
    }
};

template <class Real = double>
class lognormal_distribution : public __ww::distribution<lognormal_distribution<Real>, Real> {
    Real centre, spread;
    normal_distribution<Real> normal;

  public:
    explicit lognormal_distribution(Real m = 0, Real s = 1) : centre(m), spread(s) {}
    Real m() const { return centre; }
    Real s() const { return spread; }
    void reset() { normal.reset(); }
    template <class Engine> Real draw(Engine &engine) { return std::exp(spread * normal(engine) + centre); }
};

template <class Real = double>
class exponential_distribution : public __ww::distribution<exponential_distribution<Real>, Real> {
    Real rate;

  public:
    explicit exponential_distribution(Real lambda = 1) : rate(lambda) {}
    Real lambda() const { return rate; }
    template <class Engine> Real draw(Engine &engine) {
        return -std::log(1 - __ww::unit<Real>(engine)) / rate;
    }
};

template <class Real = double>
class gamma_distribution : public __ww::distribution<gamma_distribution<Real>, Real> {
    Real shape, scale;
    normal_distribution<Real> normal;

  public:
    explicit gamma_distribution(Real alpha = 1, Real beta = 1) : shape(alpha), scale(beta) {}
    Real alpha() const { return shape; }
    Real beta() const { return scale; }
    void reset() { normal.reset(); }
    // Marsaglia and Tsang's method.
    template <class Engine> Real draw(Engine &engine) {
        const Real d = (shape < 1 ? shape + 1 : shape) - Real(1) / 3, c = 1 / std::sqrt(9 * d);
        Real x, v, u;
        do {
            do {
                x = normal(engine);
                v = 1 + c * x;
            } while (v <= 0);
            v = v * v * v;
            u = __ww::unit<Real>(engine);
        } while (u > 1 - 0.0331 * x * x * x * x && std::log(u) > 0.5 * x * x + d * (1.0 - v + std::log(v)));
        if (shape >= 1) return d * v * scale;
        do u = __ww::unit<Real>(engine);
        while (u == 0);
        return std::pow(u, 1 / shape) * d * v * scale;
    }
};

template <class Real = double>
class chi_squared_distribution : public __ww::distribution<chi_squared_distribution<Real>, Real> {
    gamma_distribution<Real> gamma;

  public:
    explicit chi_squared_distribution(Real n = 1) : gamma(n / 2) {}
    Real n() const { return 2 * gamma.alpha(); }
    void reset() { gamma.reset(); }
    template <class Engine> Real draw(Engine &engine) { return 2 * gamma(engine); }
};

template <class Real = double>
class student_t_distribution : public __ww::distribution<student_t_distribution<Real>, Real, true> {
    normal_distribution<Real> normal;
    gamma_distribution<Real> gamma;

  public:
    explicit student_t_distribution(Real n = 1) : gamma(n / 2, 2) {}
    Real n() const { return 2 * gamma.alpha(); }
    void reset() {
        normal.reset();
        gamma.reset();
    }
    template <class Engine> Real draw(Engine &engine) {
        Real x = normal(engine);
        return x * std::sqrt(n() / gamma(engine));
    }
};

template <class Real = double>
class fisher_f_distribution : public __ww::distribution<fisher_f_distribution<Real>, Real> {
    gamma_distribution<Real> above, below;

  public:
    explicit fisher_f_distribution(Real m = 1, Real n = 1) : above(m / 2), below(n / 2) {}
    Real m() const { return 2 * above.alpha(); }
    Real n() const { return 2 * below.alpha(); }
    void reset() {
        above.reset();
        below.reset();
    }
    template <class Engine> Real draw(Engine &engine) {
        Real x = above(engine) * n();
        return x / (below(engine) * m());
    }
};

// Distributions with parameters a and b that transform one uniform value, u.
#define __WW_INVERTED(name, usual_a, has_sign, formula) \
    template <class Real = double> class name : public __ww::distribution<name<Real>, Real, has_sign> { \
        Real first, second; \
\
      public: \
        explicit name(Real a = usual_a, Real b = 1) : first(a), second(b) {} \
        Real a() const { return first; } \
        Real b() const { return second; } \
        template <class Engine> Real draw(Engine &engine) { \
            Real u = __ww::unit<Real>(engine); \
            return formula; \
        } \
    };
__WW_INVERTED(weibull_distribution, 1, false, b() * std::pow(-std::log(1 - u), 1 / a()))
__WW_INVERTED(extreme_value_distribution, 0, true, a() - b() * std::log(-std::log(1 - u)))
__WW_INVERTED(cauchy_distribution, 0, true, a() + b() * std::tan(Real(M_PI) * u))
#undef __WW_INVERTED

} // namespace std
