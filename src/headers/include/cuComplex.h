// Complex numbers as pairs: `x` is the real part and `y` the imaginary one.
#pragma once

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __WW_COMPLEX(Complex, Real, f) \
    __host__ __device__ inline Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; } \
    __host__ __device__ inline Real cuCreal##f(Complex z) { return z.x; } \
    __host__ __device__ inline Real cuCimag##f(Complex z) { return z.y; } \
    __host__ __device__ inline Real cuCabs##f(Complex z) { return hypot(z.x, z.y); } \
    __host__ __device__ inline Complex cuConj##f(Complex z) { return {z.x, -z.y}; } \
    __host__ __device__ inline Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; } \
    __host__ __device__ inline Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; } \
    __host__ __device__ inline Complex cuCmul##f(Complex a, Complex b) { \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; \
    } \
    __host__ __device__ inline Complex cuCfma##f(Complex a, Complex b, Complex c) { \
        return cuCadd##f(cuCmul##f(a, b), c); \
    } \
    __host__ __device__ inline Complex cuCdiv##f(Complex a, Complex b) { \
        /* Dividing by the length twice, not by its square, keeps large values from overflowing. */ \
        const Real length = cuCabs##f(b); \
        const Complex turned = cuCmul##f(a, {b.x / length, -b.y / length}); \
        return {turned.x / length, turned.y / length}; \
    }

__WW_COMPLEX(cuFloatComplex, float, f)
__WW_COMPLEX(cuDoubleComplex, double, )
#undef __WW_COMPLEX

__host__ __device__ inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
__host__ __device__ inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return {z.x, z.y}; }
__host__ __device__ inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return {(float)z.x, (float)z.y}; }
