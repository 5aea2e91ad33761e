#pragma once
#include <stdlib.h>

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define M_PIf 3.14159265358979323846f
#define M_PIl 3.141592653589793238462643383279502884L
#define M_El 2.718281828459045235360287471352662498L
#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL ((long double)__builtin_huge_val())
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define MAXFLOAT 3.40282347e+38F
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

typedef float float_t;
typedef double double_t;

namespace __ww {
// The type in which a maths function works on arguments of mixed or integer types. Only numbers have one.
template <class Sum> struct RealOf {};
template <> struct RealOf<double> {
    typedef double type;
};
template <> struct RealOf<long double> {
    typedef long double type;
};
template <class A, class B = A, class C = A> using Real = typename RealOf<decltype(1.0 * A() * B() * C())>::type;
} // namespace __ww

// Each line below declares NAME, NAMEf, NAMEl and the C++ overloads. `wide` and `narrow` say how the double and
// the float form run: as an instruction, or as a native. As under nvcc, integer or mixed arguments are for the host
// only, except in `pow`.
#define __WW_OVERLOADS_1(name, wide, narrow, extended) \
    [[wide]] __host__ __device__ double name(double x); \
    [[narrow]] __host__ __device__ float name(float x); \
    [[narrow]] __host__ __device__ float name##f(float x); \
    [[extended]] long double name(long double x); \
    [[extended]] long double name##l(long double x); \
    template <class T> constexpr __ww::Real<T> name(T x) { return name((double)x); }

#define __WW_OVERLOADS_2(name, wide, narrow, extended, ...) \
    [[wide]] __host__ __device__ double name(double x, double y); \
    [[narrow]] __host__ __device__ float name(float x, float y); \
    [[narrow]] __host__ __device__ float name##f(float x, float y); \
    [[extended]] long double name(long double x, long double y); \
    [[extended]] long double name##l(long double x, long double y); \
    template <class A, class B> __VA_ARGS__ constexpr __ww::Real<A, B> name(A x, B y) { \
        return name((__ww::Real<A, B>)x, (__ww::Real<A, B>)y); \
    }

#define __WW_NATIVE(name) ww::native(#name)
#define __WW_OP(count, name, operation) \
    __WW_OVERLOADS_##count(name, ww::op(operation), ww::op(operation), __WW_NATIVE(name##l))
#define __WW_MATH(count, name) \
    __WW_OVERLOADS_##count(name, __WW_NATIVE(name), __WW_NATIVE(name##f), __WW_NATIVE(name##l))
#define __WW_MATH_UP_TO_DOUBLE(count, name) \
    __WW_OVERLOADS_##count(name, __WW_NATIVE(name), __WW_NATIVE(name##f), \
                           ww::unsupported("this maths function on `long double`"))

/// The square root.
__WW_OP(1, sqrt, "unary.sqrt")
/// The absolute value.
__WW_OP(1, fabs, "unary.abs")
/// Rounds down to a whole number.
__WW_OP(1, floor, "unary.floor")
/// Rounds up to a whole number. `ceil(a / b)` on integers has already rounded down.
__WW_OP(1, ceil, "unary.ceil")
__WW_OP(1, trunc, "unary.trunc")
__WW_OP(1, rint, "unary.nearest")
__WW_OP(1, nearbyint, "unary.nearest")
/// The smaller of two real numbers. A NaN is ignored.
__WW_OP(2, fmin, "binary.min")
/// The larger of two real numbers. A NaN is ignored.
__WW_OP(2, fmax, "binary.max")
/// Rounds to the nearest whole number, and halves away from zero.
__WW_MATH(1, round)
/// e to the power `x`.
__WW_MATH(1, exp)
__WW_MATH(1, exp2)
/// The natural logarithm.
__WW_MATH(1, log)
__WW_MATH(1, log2)
__WW_MATH(1, log10)
__WW_MATH(1, cbrt)
/// The sine of an angle in radians.
__WW_MATH(1, sin)
/// The cosine of an angle in radians.
__WW_MATH(1, cos)
/// The tangent of an angle in radians.
__WW_MATH(1, tan)
__WW_MATH(1, asin)
__WW_MATH(1, acos)
__WW_MATH(1, atan)
__WW_MATH(1, sinh)
__WW_MATH(1, cosh)
/// The hyperbolic tangent.
__WW_MATH(1, tanh)
/// `x` to the power `y`.
__WW_OVERLOADS_2(pow, __WW_NATIVE(pow), __WW_NATIVE(powf), __WW_NATIVE(powl), __host__ __device__)
__WW_MATH(2, atan2)
__WW_MATH(2, hypot)
/// The remainder of `x / y`, with the sign of `x`.
__WW_MATH(2, fmod)
__WW_MATH(2, copysign)
__WW_MATH_UP_TO_DOUBLE(1, exp10)
__WW_MATH_UP_TO_DOUBLE(1, expm1)
__WW_MATH_UP_TO_DOUBLE(1, log1p)
__WW_MATH_UP_TO_DOUBLE(1, logb)
__WW_MATH_UP_TO_DOUBLE(1, asinh)
__WW_MATH_UP_TO_DOUBLE(1, acosh)
__WW_MATH_UP_TO_DOUBLE(1, atanh)
__WW_MATH_UP_TO_DOUBLE(1, erf)
__WW_MATH_UP_TO_DOUBLE(1, erfc)
__WW_MATH_UP_TO_DOUBLE(1, tgamma)
__WW_MATH_UP_TO_DOUBLE(1, lgamma)
__WW_MATH_UP_TO_DOUBLE(2, fdim)
__WW_MATH_UP_TO_DOUBLE(2, remainder)
__WW_MATH_UP_TO_DOUBLE(2, nextafter)

#undef __WW_OVERLOADS_1
#undef __WW_OVERLOADS_2
#undef __WW_NATIVE
#undef __WW_OP
#undef __WW_MATH
#undef __WW_MATH_UP_TO_DOUBLE

#define __WW_FAMILY(name) using ::name, ::name##f, ::name##l;
namespace std {
__WW_FAMILY(acos)
__WW_FAMILY(acosh)
__WW_FAMILY(asin)
__WW_FAMILY(asinh)
__WW_FAMILY(atan)
__WW_FAMILY(atan2)
__WW_FAMILY(atanh)
__WW_FAMILY(cbrt)
__WW_FAMILY(ceil)
__WW_FAMILY(copysign)
__WW_FAMILY(cos)
__WW_FAMILY(cosh)
__WW_FAMILY(erf)
__WW_FAMILY(erfc)
__WW_FAMILY(exp)
__WW_FAMILY(exp10)
__WW_FAMILY(exp2)
__WW_FAMILY(expm1)
__WW_FAMILY(fabs)
__WW_FAMILY(fdim)
__WW_FAMILY(floor)
__WW_FAMILY(fmax)
__WW_FAMILY(fmin)
__WW_FAMILY(fmod)
__WW_FAMILY(hypot)
__WW_FAMILY(lgamma)
__WW_FAMILY(log)
__WW_FAMILY(log10)
__WW_FAMILY(log1p)
__WW_FAMILY(log2)
__WW_FAMILY(logb)
__WW_FAMILY(nearbyint)
__WW_FAMILY(nextafter)
__WW_FAMILY(pow)
__WW_FAMILY(remainder)
__WW_FAMILY(rint)
__WW_FAMILY(round)
__WW_FAMILY(sin)
__WW_FAMILY(sinh)
__WW_FAMILY(sqrt)
__WW_FAMILY(tan)
__WW_FAMILY(tanh)
__WW_FAMILY(tgamma)
__WW_FAMILY(trunc)
} // namespace std
#undef __WW_FAMILY

/// `x * y + z`, rounded once.
[[ww::op("fma")]] __host__ __device__ double fma(double x, double y, double z);
[[ww::op("fma")]] __host__ __device__ float fma(float x, float y, float z);
[[ww::op("fma")]] __host__ __device__ float fmaf(float x, float y, float z);
template <class A, class B, class C> __ww::Real<A, B, C> fma(A x, B y, C z) {
    return fma((double)x, (double)y, (double)z);
}

__host__ __device__ inline double copysign(float x, double y) { return copysign((double)x, y); }
__host__ __device__ inline double copysign(double x, float y) { return copysign(x, (double)y); }

extern "C" {
__host__ __device__ double ldexp(double x, int exponent);
__host__ __device__ float ldexpf(float x, int exponent);
long double ldexpl(long double x, int exponent);
__host__ __device__ double frexp(double x, int *exponent);
__host__ __device__ double modf(double x, double *whole);
__host__ __device__ float modff(float x, float *whole);
__host__ __device__ int ilogb(double x);
__host__ __device__ double nan(const char *tag);
}
[[ww::native("nan")]] __host__ __device__ float nanf(const char *tag);
[[ww::native("ldexpf")]] __host__ __device__ float ldexp(float x, int exponent);
[[ww::native("ldexpl")]] long double ldexp(long double x, int exponent);
template <class T> __ww::Real<T> ldexp(T x, int exponent) { return ldexp((double)x, exponent); }
template <class T> __host__ __device__ auto scalbn(T x, int exponent) { return ldexp(x, exponent); }
[[ww::native("ldexpf")]] __host__ __device__ float scalbnf(float x, int exponent);
[[ww::native("frexp")]] __host__ __device__ float frexp(float x, int *exponent);
[[ww::native("frexp")]] __host__ __device__ float frexpf(float x, int *exponent);
template <class T> __host__ __device__ __ww::Real<T> frexp(T x, int *exponent) { return frexp((double)x, exponent); }
[[ww::native("modff")]] __host__ __device__ float modf(float x, float *whole);
[[ww::native("ilogb")]] __host__ __device__ int ilogbf(float x);
__host__ __device__ inline void sincos(double x, double *sine, double *cosine) { *sine = sin(x), *cosine = cos(x); }
__host__ __device__ inline void sincos(float x, float *sine, float *cosine) { *sine = sinf(x), *cosine = cosf(x); }
__host__ __device__ inline void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x), *cosine = cosf(x); }
template <class A, class B, class C> __ww::Real<A, B, C> hypot(A x, B y, C z) {
    return sqrt(1.0L * x * x + 1.0L * y * y + 1.0L * z * z);
}

template <class T> __host__ __device__ long lround(T x) { return (long)round(x); }
template <class T> __host__ __device__ long long llround(T x) { return (long long)round(x); }
template <class T> __host__ __device__ long lrint(T x) { return (long)rint(x); }
template <class T> __host__ __device__ long long llrint(T x) { return (long long)rint(x); }
__host__ __device__ inline long lroundf(float x) { return (long)roundf(x); }
__host__ __device__ inline long long llroundf(float x) { return (long long)roundf(x); }
inline long lroundl(long double x) { return (long)roundl(x); }
inline long long llroundl(long double x) { return (long long)roundl(x); }
__host__ __device__ inline long lrintf(float x) { return (long)rintf(x); }
__host__ __device__ inline long long llrintf(float x) { return (long long)rintf(x); }

template <class T, class = __ww::Real<T>> __host__ __device__ constexpr bool isnan(T x) { return x != x; }
template <class T, class = __ww::Real<T>> __host__ __device__ constexpr bool isinf(T x) {
    return x == INFINITY || x == -INFINITY;
}
template <class T, class = __ww::Real<T>> __host__ __device__ constexpr bool isfinite(T x) {
    return x > -INFINITY && x < INFINITY;
}
template <class T, class = __ww::Real<T>> __host__ __device__ bool signbit(T x) { return copysign(1.0, (double)x) < 0; }
template <class T, class = __ww::Real<T>> constexpr int fpclassify(T x) {
    if (!isfinite(x)) return isnan(x) ? FP_NAN : FP_INFINITE;
    if (x == 0) return FP_ZERO;
    double least = sizeof(T) == 4 ? 1.1754943508222875e-38 : sizeof(T) == 8 ? 2.2250738585072014e-308 : 0;
    return x > -least && x < least ? FP_SUBNORMAL : FP_NORMAL;
}
template <class T, class = __ww::Real<T>> constexpr bool isnormal(T x) { return fpclassify(x) == FP_NORMAL; }
template <class A, class B> constexpr bool isunordered(A x, B y) { return x != x || y != y; }
template <class A, class B> constexpr bool isgreater(A x, B y) { return x > y; }
template <class A, class B> constexpr bool isless(A x, B y) { return x < y; }
template <class A, class B> constexpr bool isgreaterequal(A x, B y) { return x >= y; }
template <class A, class B> constexpr bool islessequal(A x, B y) { return x <= y; }
template <class A, class B> constexpr bool islessgreater(A x, B y) { return x < y || x > y; }
[[ww::unsupported("this maths function")]] __host__ __device__ double remquo(...), remquof(...), scalbln(...),
    nexttoward(...), lgamma_r(...), fmal(...), frexpl(...), erfcx(...), erfcxf(...);
[[ww::native("lgamma")]] double gamma(double x);
inline long double modfl(long double x, long double *whole) {
    *whole = truncl(x);
    return copysignl(isinf(x) ? 0 : x - *whole, x);
}
inline int isnanf(float x) { return x != x; }
inline int isinff(float x) { return (x == INFINITY) - (x == -INFINITY); }
inline int finite(double x) { return isfinite(x); }

namespace std {
using ::float_t; using ::double_t; using ::fma; using ::fmaf; using ::ldexp; using ::ldexpf; using ::ldexpl;
using ::scalbn; using ::scalbnf; using ::frexp; using ::frexpf; using ::modf; using ::modff; using ::modfl; using ::ilogb;
using ::ilogbf; using ::nan; using ::nanf; using ::hypot; using ::lround; using ::llround; using ::lrint;
using ::llrint; using ::lroundf; using ::llroundf; using ::lrintf; using ::llrintf; using ::isnan; using ::isinf;
using ::isfinite; using ::signbit; using ::fpclassify; using ::isnormal; using ::isunordered; using ::isgreater;
using ::isless; using ::lroundl; using ::llroundl; using ::isgreaterequal; using ::islessequal;
using ::islessgreater; using ::copysign; using ::remquo; using ::nexttoward; using ::scalbln;
} // namespace std
