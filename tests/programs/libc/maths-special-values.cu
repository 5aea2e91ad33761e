// Each maths function at zeros, poles, infinities and the ends of its range.
#include <stdio.h>

static const double points[] = {0.0, -0.0, 1,    -1,   0.5,   -2.5,   3,        1e-10,     -1e-300,
                                20,  171,  -700, 1e22, 1e300, 5e-324, INFINITY, -INFINITY, NAN};

static void show(double x) {
    if (isnan(x)) printf(" nan");
    else printf(" %.13g", x);
}

#define UNARY(name) \
    printf("\n" #name); \
    for (double x : points) show(name(x));

#define BINARY(name) \
    for (double x : points) { \
        printf("\n" #name " %g:", x); \
        for (double y : points) show(name(x, y)); \
    }

int main() {
    UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p) UNARY(logb)
    UNARY(sqrt) UNARY(cbrt) UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh)
    UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(erf) UNARY(erfc) UNARY(lgamma)
    UNARY(tgamma) UNARY(round) UNARY(rint) UNARY(ceil) UNARY(ilogb) UNARY(fpclassify) UNARY(signbit)
    UNARY(expl) UNARY(logl) UNARY(sinl) UNARY(tanhl) UNARY(acosl) UNARY(atanl) UNARY(roundl) UNARY(floorl)
    BINARY(pow) BINARY(atan2) BINARY(hypot) BINARY(fmod) BINARY(remainder) BINARY(fdim) BINARY(powl)

    volatile double two = 2;
    int exponent;
    double whole, fraction = modf(-two, &whole), mantissa = frexp(two * 5e-324, &exponent);
    printf("\n%g %g %g %d %a %a\n", fraction, whole, mantissa, exponent, ldexp(two - 0.5, -1075), ldexp(5e-324, 1000 * two));
    printf("%a %a %a %a\n", nextafter(two, 0), nextafter(-two, -3), nextafterf(two, 0), nextafter(INFINITY, two));
    printf("%f %f %f %f\n", sqrt(-two), log(-two), acos(two), pow(-two, 0.5));
    printf("%d %d %ld %zu %zu\n", (int)pow(10, two), (int)log10(500 * two), lround(-two - 0.5), sizeof sqrt(2), sizeof pow(2.f, 2.f));
}
