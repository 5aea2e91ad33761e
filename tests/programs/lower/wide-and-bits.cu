// long double, __int128, bit-fields, packed members, unions and variable argument lists.
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>

constexpr long double PI = 3.14159265358979323846264338327950288L;
long double third = 1.0L / 3, table[3] = {0.1L, 2};
const __int128 BIG = (__int128)1 << 100;
struct Flags {
    unsigned a : 3;
    int b : 5;
    bool c : 1;
    unsigned long long d : 40;
    char e;
};
Flags preset = {5, -3, true, 1ull << 39, 'k'};
struct __attribute__((packed)) Header {
    char kind;
    int size;
    short count;
    double scale;
};
union Word {
    float real;
    unsigned bits;
    unsigned char bytes[4];
};
struct Point {
    int x, y;
    double z;
};

void print(unsigned __int128 n) {
    if (n >= 10) print(n / 10);
    putchar('0' + n % 10);
}
long double half(long double x) {
    x /= 2;
    return x;
}
double sum(const char *kinds, ...) {
    va_list list, again;
    va_start(list, kinds);
    va_copy(again, list);
    double total = va_arg(again, int);
    for (; *kinds; kinds++) {
        if (*kinds == 'i')
            total += va_arg(list, int);
        else if (*kinds == 'd')
            total += va_arg(list, double);
        else if (*kinds == 'L')
            total += va_arg(list, long double);
        else if (*kinds == 's')
            total += strlen(va_arg(list, char *));
        else
            total += va_arg(list, Point).z;
    }
    va_end(again);
    va_end(list);
    return total;
}

int main() {
    long double x = 10, y = half(x);
    printf("%.20Lf %.20Lf %.20Lf %Lg %Lg %Lg %Lg\n", PI * 2, third, table[0] + table[1] + table[2], x, y,
           0x1.8p3L, 1e-4940L);
    x++;
    --y;
    x *= 1.5f;
    int n = 3;
    n += y;
    printf("%Lg %Lg %d %d %d %d %d %llu %g\n", x, -y, n, x > y, x <= y, !x, (int)-x,
           (unsigned long long)1e19L, (float)third);
    long double old = x--, nan = NAN;
    printf("%Lg %Lg %d %d %d\n", old, n > 2 ? x : y, nan >= 1, nan != nan, nan < 1);
    unsigned __int128 product = 1;
    for (int i = 1; i <= 30; i++) product *= i;
    print(product);
    putchar(' ');
    print(BIG | 5);
    putchar(' ');
    print(~product >> 64);
    putchar('\n');
    __int128 negative = -7;
    printf("%d %d %d %g %d %Lg\n", (int)(negative / 2), (int)(negative >> 1), negative < 0, (double)product,
           (char)(BIG + 300), (long double)negative);

    Flags flags{};
    flags.a = 9;
    flags.b = 15;
    flags.b++;
    flags.c = 2;
    flags.d = ~0ull;
    flags.e = 'z';
    int stored = (flags.a += 14);
    printf("%d %d %d %llx %c %d %d | %d %d %d %llx %c %zu\n", flags.a, flags.b, flags.c,
           (unsigned long long)flags.d, flags.e, stored, flags.a - 8 < 0, preset.a, preset.b, preset.c,
           (unsigned long long)preset.d, preset.e, sizeof(Flags));
    Header headers[2] = {{'a', 1, 2, 3.5}};
    headers[1] = headers[0];
    headers[1].size += 40;
    printf("%zu %d %g\n", sizeof headers, headers[1].size, headers[1].scale);
    Word word = {1.5f};
    printf("%x %d\n", word.bits, word.bytes[3]);
    printf("%g\n", sum("idLspi", -1, 2.5f, 4.0L, "four", Point{1, 2, 8}, (char)100));
    volatile double large = 3e9, small = -1.9;
    volatile long long odd = 9007199791611905;
    printf("%u %d %d %.1f %.1f\n", (unsigned)large, (signed char)small, (unsigned char)(int)small, (float)odd,
           (float)9007199791611905);
}
