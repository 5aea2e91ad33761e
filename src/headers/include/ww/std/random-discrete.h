// Distributions of whole numbers. Each draws from its engine, and rounds, as on Linux.
#pragma once
#include <vector>
#include <ww/std/random-real.h>
#include <ww/std/unsupported.h>

namespace __ww {

template <class Engine> double exponential(Engine &engine) {
    return -std::log(1 - __ww::unit<double>(engine));
}

} // namespace __ww

namespace std {

class bernoulli_distribution : public __ww::distribution<bernoulli_distribution, bool> {
    double chance;

  public:
    explicit bernoulli_distribution(double p = 0.5) : chance(p) {}
    double p() const { return chance; }
    template <class Engine> bool draw(Engine &engine) { return __ww::unit<double>(engine) < chance; }
};

template <class Int = int>
class geometric_distribution : public __ww::distribution<geometric_distribution<Int>, Int> {
    double chance;

  public:
    explicit geometric_distribution(double p = 0.5) : chance(p) {}
    double p() const { return chance; }
    template <class Engine> Int draw(Engine &engine) {
        for (;;) {
            double failures = std::floor(-__ww::exponential(engine) / std::log(1 - chance));
            if (failures <= this->max()) return Int(failures);
        }
    }
};

template <class Int = int>
class discrete_distribution : public __ww::distribution<discrete_distribution<Int>, Int> {
    vector<double> chances, cumulative;

  public:
    discrete_distribution() : chances(1, 1.0) {}
    discrete_distribution(initializer_list<double> weights)
        : discrete_distribution(weights.begin(), weights.end()) {}
    template <class It> discrete_distribution(It first, It last) : chances(first, last) {
        if (chances.size() < 2) chances.assign(1, 1.0);
        double total = 0, running = 0;
        for (double weight : chances) total += weight;
        for (double &chance : chances) cumulative.push_back(running += chance /= total);
        cumulative.back() = 1;
    }
    vector<double> probabilities() const { return chances; }
    Int max() const { return Int(chances.size() - 1); }
    template <class Engine> Int draw(Engine &engine) {
        if (chances.size() == 1) return 0;
        return Int(std::lower_bound(cumulative.begin(), cumulative.end(), __ww::unit<double>(engine)) -
                   cumulative.begin());
    }
};

template <class Int = int>
class poisson_distribution : public __ww::distribution<poisson_distribution<Int>, Int> {
    double rate;
    normal_distribution<double> normal;

    // Devroye's rejection method (Non-Uniform Random Variate Generation, X.3.3).
    template <class Engine> Int draw_large(Engine &engine) {
        const double mode = std::floor(rate), log_rate = std::log(rate),
                     log_factorial = std::lgamma(mode + 1);
        const double delta =
            std::round(std::max(6.0, std::min(mode, std::sqrt(2 * mode * std::log(32 * mode / M_PI_4)))));
        const double width = 2 * mode + delta, right_spread = std::sqrt(width / 2);
        // The areas of the envelope's pieces, accumulated.
        const double left = std::sqrt(mode) * std::sqrt(M_PI_2),
                     right = left + std::sqrt(M_PI_4 * width) * std::exp(1 / width);
        const double below = right + 1, at_mode = below + 1, above = at_mode + std::exp(1.0 / 78);
        const double total = above + 2 * width * std::exp(-delta / width * (1 + delta / 2)) / delta;
        for (;;) {
            const double u = total * __ww::unit<double>(engine), e = __ww::exponential(engine);
            double x, bound = 0;
            if (u <= left) {
                const double n = normal(engine);
                x = std::floor(-std::fabs(n) * std::sqrt(mode) - 1);
                bound = -n * n / 2;
                if (x < -mode) continue;
            } else if (u <= right) {
                const double y = 1 + std::fabs(normal(engine)) * right_spread;
                x = std::ceil(y);
                bound = y * (2 - y) / width;
                if (x > delta) continue;
            } else if (u <= above) {
                x = u <= below ? -1 : u <= at_mode ? 0 : 1;
                if (x == 1) bound = 1.0 / 78;
            } else {
                const double y = delta + __ww::exponential(engine) * 2 * width / delta;
                x = std::ceil(y);
                bound = -delta / width * (1 + y / 2);
            }
            if (bound - e - x * log_rate <= log_factorial - std::lgamma(x + mode + 1) &&
                x + mode <= this->max())
                return Int(x + mode);
        }
    }

  public:
    explicit poisson_distribution(double mean = 1) : rate(mean) {}
    double mean() const { return rate; }
    void reset() { normal.reset(); }
    template <class Engine> Int draw(Engine &engine) {
        if (rate >= 12) return draw_large(engine);
        const double threshold = std::exp(-rate);
        Int events = 0;
        for (double product = 1; (product *= __ww::unit<double>(engine)) > threshold;) events++;
        return events;
    }
};

template <class Int = int>
class binomial_distribution : public __ww::distribution<binomial_distribution<Int>, Int> {
    Int trials;
    double chance;
    normal_distribution<double> normal;

    // Counts successes by the waiting times between them.
    template <class Engine> static Int draw_small(Engine &engine, Int n, double p) {
        const double limit = -std::log(1 - p);
        Int successes = 0;
        for (double waited = 0; successes < n; successes++) {
            waited += __ww::exponential(engine) / (n - successes);
            if (waited > limit) break;
        }
        return successes;
    }

    // Devroye's rejection method (Non-Uniform Random Variate Generation, X.4.4), for a whole mean.
    template <class Engine> Int draw_large(Engine &engine, double mean) {
        const double n = trials, p = mean / n, q = 1 - p, variance = mean * q;
        const double reach_up =
            std::round(std::max(1.0, std::sqrt(variance * std::log(32 * mean / (81 * M_PI_4 * q)))));
        const double reach_down =
            std::round(std::max(1.0, std::sqrt(variance * std::log(32 * n * q / (M_PI_4 * p)))));
        const double spread_up = std::sqrt(variance) * (1 + reach_up / (4 * mean)),
                     spread_down = std::sqrt(variance) * (1 + reach_down / (4 * n * q));
        const double square_up = spread_up * spread_up, square_down = spread_down * spread_down,
                     lift = 2 * reach_up / mean;
        // The areas of the envelope's pieces, accumulated.
        const double up = std::exp(lift) * spread_up * std::sqrt(M_PI_2),
                     down = up + spread_down * std::sqrt(M_PI_2);
        const double far_up = down + std::exp(reach_up / (n * q)) * 2 * square_up / reach_up *
                                         std::exp(-reach_up * reach_up / (2 * square_up));
        const double total =
            far_up + 2 * square_down / reach_down * std::exp(-reach_down * reach_down / (2 * square_down));
        const double log_ways = std::lgamma(mean + 1) + std::lgamma(n - mean + 1);
        for (;;) {
            const double u = total * __ww::unit<double>(engine);
            double x, bound;
            if (u <= down) {
                const double z = normal(engine), y = std::fabs(z) * (u <= up ? spread_up : spread_down);
                if (y >= (u <= up ? reach_up : reach_down)) continue;
                x = std::floor(u <= up ? y : -y);
                bound = -__ww::exponential(engine) - z * z / 2 + (u <= up ? lift : 0);
            } else {
                const double far = __ww::exponential(engine), e = __ww::exponential(engine);
                const double y = u <= far_up ? reach_up + 2 * square_up * far / reach_up
                                             : reach_down + 2 * square_down * far / reach_down;
                x = std::floor(u <= far_up ? y : -y);
                bound = u <= far_up ? -e + reach_up * (1 / (n - mean) - y / (2 * square_up))
                                    : -e - reach_down * y / (2 * square_down);
            }
            if (x < -mean || x > n - mean) continue;
            if (bound <=
                log_ways - std::lgamma(mean + x + 1) - std::lgamma(n - mean - x + 1) + x * std::log(p / q))
                return Int(x + mean);
        }
    }

  public:
    explicit binomial_distribution(Int t = 1, double p = 0.5) : trials(t), chance(p) {}
    Int t() const { return trials; }
    double p() const { return chance; }
    Int max() const { return trials; }
    void reset() { normal.reset(); }
    template <class Engine> Int draw(Engine &engine) {
        const double rarer = chance <= 0.5 ? chance : 1 - chance, mean = std::floor(trials * rarer);
        Int count = 0;
        if (mean >= 8) {
            count = draw_large(engine, mean);
            count += draw_small(engine, trials - count, (rarer - mean / trials) / (1 - mean / trials));
        } else {
            count = draw_small(engine, trials, rarer);
        }
        return rarer == chance ? count : trials - count;
    }
};

template <class Int = int>
class negative_binomial_distribution : public __ww::distribution<negative_binomial_distribution<Int>, Int> {
    double chance;
    gamma_distribution<double> gamma;

  public:
    explicit negative_binomial_distribution(Int k = 1, double p = 0.5) : chance(p), gamma(k, (1 - p) / p) {}
    Int k() const { return Int(gamma.alpha()); }
    double p() const { return chance; }
    void reset() { gamma.reset(); }
    template <class Engine> Int draw(Engine &engine) {
        return poisson_distribution<Int>(gamma(engine))(engine);
    }
};

template <class Real = double>
__WW_UNSUPPORTED_CLASS("piecewise distributions", piecewise_constant_distribution)
template <class Real = double>
__WW_UNSUPPORTED_CLASS("piecewise distributions", piecewise_linear_distribution)

} // namespace std
