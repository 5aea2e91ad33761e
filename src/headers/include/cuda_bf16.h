// Brain floating point: the top half of a `float`. Each operation is done in a wider type and rounded once.
#pragma once
#include <cuda_fp16.h>

namespace __ww {

__host__ __device__ inline float fromBfloat(unsigned short bits) {
    union { unsigned bits; float value; } both = {unsigned(bits) << 16};
    return both.value;
}

__host__ __device__ inline unsigned short toBfloat(double exact) {
    if (exact != exact) return 0x7fff;
    union { float value; unsigned bits; } both = {float(exact)};
    // If rounding to `float` has just made a tie, the exact value says which way it falls.
    unsigned up = both.value == exact ? both.bits >> 16 & 1 : fabs(exact) > fabsf(both.value);
    return (both.bits + 0x7fff + up) >> 16;
}

} // namespace __ww

struct __nv_bfloat16_raw {
    unsigned short x;
};

/// A 16-bit floating-point number with the range of a `float`, and 8 significant bits.
struct __nv_bfloat16 {
    __nv_bfloat16() = default;
    __host__ __device__ constexpr __nv_bfloat16(const __nv_bfloat16_raw &raw) : __x(raw.x) {}
    template <class Number, class = decltype(Number() * 1.0)>
    __host__ __device__ __nv_bfloat16(Number value) : __x(__ww::toBfloat(value)) {}
    __host__ __device__ explicit __nv_bfloat16(__half value) : __x(__ww::toBfloat(__half2float(value))) {}
    __host__ __device__ operator __nv_bfloat16_raw() const { return {__x}; }
    __host__ __device__ operator float() const { return __ww::fromBfloat(__x); }

    unsigned short __x;
};

/// Two of them in 32 bits.
struct alignas(4) __nv_bfloat162 {
    __nv_bfloat162() = default;
    __host__ __device__ constexpr __nv_bfloat162(const __nv_bfloat16 &low, const __nv_bfloat16 &high) : x(low), y(high) {}

    __nv_bfloat16 x, y;
};

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__host__ __device__ inline nv_bfloat16 __ushort_as_bfloat16(unsigned short bits) { return __nv_bfloat16_raw{bits}; }
__host__ __device__ inline unsigned short __bfloat16_as_ushort(nv_bfloat16 a) { return a.__x; }
__host__ __device__ inline float __bfloat162float(nv_bfloat16 a) { return a; }
__host__ __device__ inline nv_bfloat16 __float2bfloat16(float x) { return x; }
__host__ __device__ inline nv_bfloat16 __float2bfloat16_rn(float x) { return x; }
__host__ __device__ inline nv_bfloat16 __float2bfloat16_rz(float x) {
    union { float value; unsigned bits; } both = {x};
    return __ushort_as_bfloat16(x == x ? both.bits >> 16 : 0x7fff);
}
__host__ __device__ inline nv_bfloat16 __double2bfloat16(double x) { return x; }
__host__ __device__ inline nv_bfloat16 __int2bfloat16_rn(int x) { return x; }
__host__ __device__ inline nv_bfloat162 make_bfloat162(nv_bfloat16 low, nv_bfloat16 high) { return {low, high}; }
__host__ __device__ inline nv_bfloat162 __halves2bfloat162(nv_bfloat16 low, nv_bfloat16 high) { return {low, high}; }
__host__ __device__ inline nv_bfloat162 __floats2bfloat162_rn(float low, float high) { return {low, high}; }
__host__ __device__ inline nv_bfloat162 __float2bfloat162_rn(float x) { return {x, x}; }
__host__ __device__ inline nv_bfloat162 __float22bfloat162_rn(float2 both) { return {both.x, both.y}; }
__host__ __device__ inline float2 __bfloat1622float2(nv_bfloat162 a) { return {a.x, a.y}; }
__host__ __device__ inline float __low2float(nv_bfloat162 a) { return a.x; }
__host__ __device__ inline float __high2float(nv_bfloat162 a) { return a.y; }

#define __WW_BFLOAT_ARITHMETIC(op, name, pairName) \
    __host__ __device__ inline nv_bfloat16 name(nv_bfloat16 a, nv_bfloat16 b) { return double(float(a)) op float(b); } \
    __host__ __device__ inline nv_bfloat162 pairName(nv_bfloat162 a, nv_bfloat162 b) { return {name(a.x, b.x), name(a.y, b.y)}; } \
    __host__ __device__ inline nv_bfloat16 operator op(const nv_bfloat16 &a, const nv_bfloat16 &b) { return name(a, b); } \
    __host__ __device__ inline nv_bfloat162 operator op(const nv_bfloat162 &a, const nv_bfloat162 &b) { return pairName(a, b); } \
    __host__ __device__ inline nv_bfloat16 &operator op##=(nv_bfloat16 &a, const nv_bfloat16 &b) { return a = name(a, b); } \
    __host__ __device__ inline nv_bfloat162 &operator op##=(nv_bfloat162 &a, const nv_bfloat162 &b) { return a = pairName(a, b); }
__WW_BFLOAT_ARITHMETIC(+, __hadd, __hadd2)
__WW_BFLOAT_ARITHMETIC(-, __hsub, __hsub2)
__WW_BFLOAT_ARITHMETIC(*, __hmul, __hmul2)
__WW_BFLOAT_ARITHMETIC(/, __hdiv, __h2div)

__host__ __device__ inline nv_bfloat16 operator-(const nv_bfloat16 &a) { return -float(a); }
__host__ __device__ inline nv_bfloat16 __hneg(nv_bfloat16 a) { return -float(a); }
__host__ __device__ inline nv_bfloat16 __habs(nv_bfloat16 a) { return fabsf(a); }
__host__ __device__ inline nv_bfloat16 __hmin(nv_bfloat16 a, nv_bfloat16 b) { return fminf(a, b); }
__host__ __device__ inline nv_bfloat16 __hmax(nv_bfloat16 a, nv_bfloat16 b) { return fmaxf(a, b); }
__device__ inline nv_bfloat16 __hfma(nv_bfloat16 a, nv_bfloat16 b, nv_bfloat16 c) { return double(float(a)) * float(b) + float(c); }
__device__ inline nv_bfloat162 __hfma2(nv_bfloat162 a, nv_bfloat162 b, nv_bfloat162 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }

#define __WW_BFLOAT_COMPARISON(op, name) \
    __host__ __device__ inline bool name(nv_bfloat16 a, nv_bfloat16 b) { return float(a) op float(b); }
__WW_BFLOAT_COMPARISON(==, __heq)
__WW_BFLOAT_COMPARISON(<, __hlt)
__WW_BFLOAT_COMPARISON(<=, __hle)
__WW_BFLOAT_COMPARISON(>, __hgt)
__WW_BFLOAT_COMPARISON(>=, __hge)

// Declared so that a call is refused by name, and not as a mismatch with the versions for other types.
#define __WW_BFLOAT_LACKS(...) [[ww::unsupported("this function on `__nv_bfloat16`")]] __device__ nv_bfloat16 __VA_ARGS__;
__WW_BFLOAT_LACKS(hexp(nv_bfloat16), hlog(nv_bfloat16), hsqrt(nv_bfloat16), hrsqrt(nv_bfloat16), hrcp(nv_bfloat16),
                  hsin(nv_bfloat16), hcos(nv_bfloat16), htanh(nv_bfloat16), atomicAdd(nv_bfloat16 *, nv_bfloat16),
                  atomicAdd(nv_bfloat162 *, nv_bfloat162))
