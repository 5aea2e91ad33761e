// The 64 bits of a long double through arithmetic, conversions and functions, and 128-bit integers.
#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

int main() {
    long double sum = 0, factorial = 1;
    for (int i = 1; i <= 25; i++) sum += 1.0L / i, factorial *= i;
    printf("%zu %.20Lf %.0Lf %.20Lf\n", sizeof sum, sum, factorial, sum - (double)sum);
    printf("%lu %ld %d %.9g\n", (unsigned long)(factorial / 1e6), (long)-sum, sum > (float)sum, (float)sum);
    printf("%.0Lf %Lg %Lg\n", (long double)18446744073709551615UL, sum * 1e4000L * 1e4000L, sum * 1e-4940L);
    printf("%.17Lf %.17Lf %.17Lf %.17Lf\n", sqrtl(sum), logl(sum), sinl(sum), atan2l(sum, -1));
    printf("%.17Le %.17Le %.17Le %.0Lf\n", expl(sum), powl(sum, 100.5L), fmodl(factorial, sum), powl(3, 40));

    __int128 big = 1;
    for (int i = 1; i <= 33; i++) big *= -i;
    show(big);
    show(big / 1000000007);
    show(big % 1000000007);
    show(big >> 70);
    show((unsigned __int128)big / 3 ^ big << 9);
    show((__int128)1e30);
    printf("%.17g %d %.0Lf\n", (double)big, big < 0, (long double)big);
}
