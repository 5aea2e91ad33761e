// What CUDA adds to the maths library.
#pragma once
#include <math.h>

#define __WW_MIN_MAX(Result, A, B, suffix) \
    [[ww::op(__WW_TEXT(binary.min##suffix))]] __host__ __device__ Result min(A a, B b); \
    [[ww::op(__WW_TEXT(binary.max##suffix))]] __host__ __device__ Result max(A a, B b);
#define __WW_INTEGER_MIN_MAX(Integer) \
    __WW_MIN_MAX(Integer, Integer, Integer, ) \
    __WW_MIN_MAX(unsigned Integer, unsigned Integer, unsigned Integer, U) \
    __WW_MIN_MAX(unsigned Integer, Integer, unsigned Integer, U) \
    __WW_MIN_MAX(unsigned Integer, unsigned Integer, Integer, U)
#define __WW_TEXT(text) #text
#define __WW_MATH(name) \
    [[ww::native(#name)]] __host__ __device__ double name(double x); \
    [[ww::native(__WW_TEXT(name##f))]] __host__ __device__ float name(float x); \
    [[ww::native(__WW_TEXT(name##f))]] __host__ __device__ float name##f(float x);

__WW_INTEGER_MIN_MAX(int)
__WW_INTEGER_MIN_MAX(long)
__WW_INTEGER_MIN_MAX(long long)
__WW_MIN_MAX(float, float, float, )
__WW_MIN_MAX(double, double, double, )
/// One over the square root.
__WW_MATH(rsqrt)
__WW_MATH(rcbrt)
/// The sine of pi times `x`.
__WW_MATH(sinpi)
/// The cosine of pi times `x`.
__WW_MATH(cospi)
__WW_MATH(erfinv)
__WW_MATH(erfcinv)
__WW_MATH(normcdf)
__WW_MATH(normcdfinv)

#undef __WW_MIN_MAX
#undef __WW_INTEGER_MIN_MAX
#undef __WW_TEXT
#undef __WW_MATH

__host__ __device__ inline double min(float a, double b) { return fmin((double)a, b); }
__host__ __device__ inline double min(double a, float b) { return fmin(a, (double)b); }
__host__ __device__ inline double max(float a, double b) { return fmax((double)a, b); }
__host__ __device__ inline double max(double a, float b) { return fmax(a, (double)b); }
[[ww::op("binary.minU")]] __host__ __device__ unsigned umin(unsigned a, unsigned b);
[[ww::op("binary.maxU")]] __host__ __device__ unsigned umax(unsigned a, unsigned b);
[[ww::op("binary.min")]] __host__ __device__ long long llmin(long long a, long long b);
[[ww::op("binary.max")]] __host__ __device__ long long llmax(long long a, long long b);
[[ww::op("binary.minU")]] __host__ __device__ unsigned long long ullmin(unsigned long long a, unsigned long long b);
[[ww::op("binary.maxU")]] __host__ __device__ unsigned long long ullmax(unsigned long long a, unsigned long long b);

__host__ __device__ inline void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
__host__ __device__ inline void sincospi(float x, float *sine, float *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
__host__ __device__ inline void sincospif(float x, float *sine, float *cosine) { sincospi(x, sine, cosine); }

[[ww::op("binary.div")]] __device__ float fdividef(float x, float y);
[[ww::native("norm3d")]] __device__ double norm3d(double x, double y, double z);
[[ww::native("norm3d")]] __device__ float norm3df(float x, float y, float z);
[[ww::native("norm4d")]] __device__ double norm4d(double x, double y, double z, double w);
[[ww::native("norm4d")]] __device__ float norm4df(float x, float y, float z, float w);
__device__ inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
__device__ inline float rhypotf(float x, float y) { return (float)rhypot(x, y); }
__device__ inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
__device__ inline float rnorm3df(float x, float y, float z) { return (float)rnorm3d(x, y, z); }
__device__ inline double rnorm4d(double x, double y, double z, double w) { return 1 / norm4d(x, y, z, w); }
__device__ inline float rnorm4df(float x, float y, float z, float w) { return (float)rnorm4d(x, y, z, w); }

// Refused only when they run, since `y1` on its own is nearly always a variable that was never declared.
[[ww::native("bessel")]] __host__ __device__ double j0(double), j1(double), jn(int, double);
[[ww::native("bessel")]] __host__ __device__ double y0(double), y1(double), yn(int, double);
[[ww::unsupported("Bessel functions")]] __host__ __device__ float j0f(float), j1f(float), jnf(int, float), y0f(float),
    y1f(float), ynf(int, float), cyl_bessel_i0f(float), cyl_bessel_i1f(float);
[[ww::unsupported("Bessel functions")]] __host__ __device__ double cyl_bessel_i0(double), cyl_bessel_i1(double);
