// Root finding and integration with long double, and the edges of floating point.
#include <cmath>
#include <cfloat>
#include <cfenv>
#include <cstdio>
#include <iostream>
#include <iomanip>
#include <limits>
#include <chrono>
#include <ratio>
using namespace std;
template <typename F, typename T> auto simpson(F &&f, T a, T b, int n = 100) -> decltype(f(a)) { auto h = (b - a) / n, s = f(a) + f(b); for (int i = 1; i < n; ++i) s += f(a + i * h) * (i % 2 ? 4 : 2); return s * h / 3; }
double newton(double (&f)(double), double x) { for (int i = 0; i < 20; i++) x -= f(x) * 2e-6 / (f(x + 1e-6) - f(x - 1e-6)); return x; }
template <class T> void limits(const char *n) { typedef numeric_limits<T> L; cout << setw(12) << n << ' ' << +L::min() << ' ' << +L::max() << ' ' << L::digits10 << ' ' << L::is_signed << '\n'; }
int main() {
    cout << setprecision(12) << simpson(static_cast<double (*)(double)>(sin), 0., M_PI) << ' ' << simpson([](long double x) { return expl(-x * x); }, 0.L, 1.L) << ' ' << newton(cos, 1) << '\n';
    limits<char>("char"); limits<unsigned short>("ushort"); limits<float>("float"); limits<long double>("long double");
    double z = 0, ip; int e; double frac = modf(-3.75, &ip), mant = frexp(48, &e);
    cout << 1 / z << ' ' << sqrt(z - 1) << ' ' << isnan(z / z) << ' ' << -z << ' ' << frac << ip << mant << e << ' ' << hexfloat << 0.1 << defaultfloat << ' ' << nextafter(1.f, 2.f) << '\n';
    printf("%.10Lf %.6e %G %ld %.1f %.4f %.4f %d\n", powl(2, .5L), tgamma(10.5), DBL_MIN, lrint(2.5), remainder(7, 2), erf(.5), hypot(1., 2., 2.), fpclassify(DBL_MIN / 2) == FP_SUBNORMAL);
    float s = 0; for (int i = 0; i < 10000; i++) s += .1f;
    chrono::duration<long, ratio<3600>> hrs(2); auto total = hrs + 90s + chrono::milliseconds(500);
    cout << s << ' ' << total.count() << ' ' << chrono::duration_cast<chrono::minutes>(total).count() << ' ' << chrono::round<chrono::seconds>(total).count() << ' ' << (int)pow(10, 2) << ' ' << abs(-2.5) << endl;
}
