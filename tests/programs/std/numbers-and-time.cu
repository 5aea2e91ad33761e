// Type traits, numeric_limits, chrono, bitset, complex and valarray.
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <iostream>
#include <limits>
#include <type_traits>
#include <valarray>
using namespace std;

static_assert(is_same_v<decay_t<const int (&)[3]>, const int *> &&
              is_same_v<common_type_t<char, float, long>, float>);
static_assert(is_unsigned_v<make_unsigned_t<long>> && is_function_v<int(int)> &&
              !is_convertible_v<int *, long *>);
static_assert(is_invocable_r_v<long, int (*)(int), char> && extent_v<int[2][5], 1> == 5 &&
              is_scalar_v<int *>);
static_assert(ratio_add<milli, ratio<1, 3>>::num == 1003 && array<int, 3>{1, 2, 3}[1] == 2);

template <class T> void limits() {
    using L = numeric_limits<T>;
    cout << +L::min() << ' ' << +L::max() << ' ' << +L::lowest() << ' ' << +L::epsilon() << ' '
         << +L::denorm_min() << ' ' << L::digits << ' ' << L::digits10 << ' ' << L::max_digits10 << ' '
         << L::min_exponent10 << ' ' << L::max_exponent10 << ' ' << L::is_signed << '\n';
}

int main() {
    limits<bool>();
    limits<char>();
    limits<unsigned short>();
    limits<int>();
    limits<long>();
    limits<size_t>();
    limits<float>();
    limits<double>();

    using namespace chrono;
    auto span = 1h + 90s + 2500us;
    duration<double, milli> exact = span;
    cout << span.count() << ' ' << exact.count() << ' ' << duration_cast<minutes>(span).count() << ' '
         << (span % 1min).count() << ' ' << span / 1s << ' ' << (span * 0.5).count() << ' '
         << round<seconds>(2500ms).count() << floor<seconds>(-1ms).count() << (1s > 999ms);
    auto start = steady_clock::now();
    cout << (steady_clock::now() >= start) << ((start + 2s) - start).count() << '\n';

    bitset<100> wide("1011");
    wide = wide << 62 | wide;
    wide.flip(99);
    wide[2] = true;
    cout << wide << ' ' << (wide >> 63).to_ullong() << ' ' << wide.count() << (~bitset<3>()).all() << '\n';

    complex<double> z(3, -4), w = polar(2.0, 0.5);
    cout << z * w << z / w << 1.0 - z << abs(z) << arg(z) << sqrt(-z) << exp(z) << pow(z, 3) << pow(z, 0.5)
         << sin(w) << cos(w) << complex<float>(1, 2) / complex<float>(3, 4) << '\n';

    valarray<double> a{1, 4, 9, 16}, b = sqrt(a) * 2.0 + a;
    b[b > 10.0] = 0;
    b[slice(0, 2, 2)] += valarray<double>{1, 1};
    for (double x : b.cshift(-1)) cout << x << ' ';
    cout << b.sum() << a.max() << '\n';
}
