// The engines and distributions give the sequences that they give on Linux.
#include <iostream>
#include <random>
using namespace std;

template <class Engine> void engine(Engine e) {
    cout << e() << ' ';
    e.discard(700);
    cout << e() << ' ' << uniform_int_distribution<int>(-5, 1000)(e) << ' '
         << uniform_int_distribution<long>(0, 1l << 50)(e) << ' ' << uniform_int_distribution<unsigned>()(e)
         << ' ' << uniform_real_distribution<float>()(e) << ' ' << uniform_real_distribution<>(2, 3)(e)
         << '\n';
}

template <class Distribution> void draw(Distribution d) {
    mt19937 e(42);
    double total = 0;
    for (int i = 0; i < 200; i++) {
        auto x = d(e);
        if (i < 3) cout << x << ' ';
        total += x;
    }
    cout << float(total) << ' ' << e() << '\n';
}

int main() {
    cout.precision(9);
    seed_seq seeds{1, 2, 3};
    engine(mt19937());
    engine(mt19937_64(9));
    engine(mt19937(seeds));
    engine(mt19937_64(seeds));
    engine(minstd_rand(0));
    engine(minstd_rand(seeds));
    engine(default_random_engine(5));
    engine(ranlux24(3));
    engine(ranlux48());
    engine(knuth_b(4));
    cout.precision(6);
    draw(normal_distribution<float>(1, 2));
    draw(normal_distribution<>());
    draw(lognormal_distribution<>(0, 0.5));
    draw(exponential_distribution<>(2));
    draw(gamma_distribution<>(2, 3));
    draw(gamma_distribution<float>(0.5f));
    draw(chi_squared_distribution<>(3));
    draw(student_t_distribution<>(5));
    draw(fisher_f_distribution<>(4, 6));
    draw(weibull_distribution<>(2, 3));
    draw(extreme_value_distribution<>());
    draw(cauchy_distribution<>());
    draw(bernoulli_distribution(0.3));
    draw(geometric_distribution<>(0.2));
    draw(discrete_distribution<>{1, 2, 7});
    draw(poisson_distribution<>(4));
    draw(poisson_distribution<>(13.5));
    draw(poisson_distribution<>(300));
    draw(binomial_distribution<>(10, 0.4));
    draw(binomial_distribution<>(100, 0.755));
    draw(binomial_distribution<>(20, 0.5));
    draw(negative_binomial_distribution<>(3, 0.5));
    draw(negative_binomial_distribution<>(9, 0.3));
}
