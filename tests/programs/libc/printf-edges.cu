// printf's ties, flags, hexadecimal floats, long doubles and special values.
#include <float.h>
#include <stdint.h>
#include <inttypes.h>
#include <stdio.h>

static void report(const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    vprintf(format, again);
    printf(" (%d)\n", length);
    va_end(again);
    va_end(arguments);
}

int main() {
    const double values[] = {0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 0.375, 9.5, 25, 999999.5, 1e-5, 0.0001, 123456789, 1e21,
                             1e23, 0.1, 4.9e-324, DBL_MIN, INFINITY, -INFINITY, NAN, -NAN};
    for (double x : values) {
        printf("%.0f|%.2f|%#.0f|%.0e|%#.0e|%E|%g|%#g|%.1g|%.17G|%a|%.1a|%#.0A|%+010.2f|% -9.1e|%012a\n", x, x, x, x, x,
               x, x, x, x, x, x, x, x, x, x, x);
        long double wide = x;
        printf("%.0Lf|%.25Le|%Lg|%La|%.2La|%.0La\n", wide, wide, wide, wide, wide, wide);
    }
    printf("%f\n%.120f\n%.110e\n", DBL_MAX, 0.1, 1.0 / 3);
    printf("%Le %Le %.0La\n", LDBL_MAX, LDBL_MIN, 15.9L);
    printf("[%.0d][%#.0o][%#x][%#o][%+.3d][% d][%-+5d][%05d][%05.2d][%#06x][%#X]\n", 0, 0, 0, 8, 7, 7, 7, -7, 7, 255, 255);
    printf("[%hhd][%hhu][%hd][%hx][%zu][%td][%jd]\n", 200, -1, 70000, -1, SIZE_MAX, (ptrdiff_t)-3, INTMAX_MIN);
    printf("[%" PRId64 "][%" PRIx32 "][%lo]\n", INT64_MIN, UINT32_MAX, -1L);
    printf("[%*d][%*d][%.*f][%.*f][%.*s]\n", 4, 1, -4, 1, 1, 2.25, -1, 2.25, 2, "abc");
    const char *volatile nothing = NULL;
    printf("[%s][%.3s][%8p][%p][%5c][%-3c][%5%][%y]\n", nothing, nothing, nothing, (void *)0x1f, 'a', 'b');
    int count;
    printf("four%n", &count);
    printf(" %d\n", count);
    report("%s %d %.1f %Lg", "mixed", 3, 2.5, 1.25L);
    for (const char *byte = "héllo → 🌍\n"; *byte; byte++) putchar(*byte);
}
