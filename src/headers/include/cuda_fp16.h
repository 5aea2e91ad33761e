// Half precision. Each operation is done in a wider type and rounded once, which gives the hardware's result.
#pragma once

extern "C" {
__host__ __device__ float __ww_from_half(unsigned short bits);
__host__ __device__ unsigned short __ww_to_half_rn(double x), __ww_to_half_rz(double x), __ww_to_half_ru(double x),
    __ww_to_half_rd(double x);
}

struct __half_raw {
    unsigned short x;
};

#define __WW_HALF_AND_INTEGER(Integer) \
    __host__ __device__ __half(Integer value) : __x(__ww_to_half_rn((double)value)) {} \
    __host__ __device__ operator Integer() const { return __saturated<Integer>(__ww_from_half(__x)); }

/// A 16-bit floating-point number: 11 significant bits, and nothing above 65504.
struct __half {
    __half() = default;
    __host__ __device__ constexpr __half(const __half_raw &raw) : __x(raw.x) {}
    __host__ __device__ __half(float value) : __x(__ww_to_half_rn(value)) {}
    __host__ __device__ __half(double value) : __x(__ww_to_half_rn(value)) {}
    __host__ __device__ operator __half_raw() const { return {__x}; }
    __host__ __device__ operator float() const { return __ww_from_half(__x); }
    __host__ __device__ operator bool() const { return (__x & 0x7fff) != 0; }
    __WW_HALF_AND_INTEGER(short)
    __WW_HALF_AND_INTEGER(unsigned short)
    __WW_HALF_AND_INTEGER(int)
    __WW_HALF_AND_INTEGER(unsigned)
    __WW_HALF_AND_INTEGER(long)
    __WW_HALF_AND_INTEGER(unsigned long)
    __WW_HALF_AND_INTEGER(long long)
    __WW_HALF_AND_INTEGER(unsigned long long)

    template <class Integer> __host__ __device__ static Integer __saturated(float value) {
        constexpr Integer least = Integer(-1) < 0 ? Integer(1ULL << (8 * sizeof(Integer) - 1)) : 0, most = ~least;
        if (value != value) return sizeof(Integer) == 8 ? Integer(1ULL << 63) : 0;
        return value <= (float)least ? least : value >= (float)most ? most : (Integer)value;
    }

    unsigned short __x;
};

/// Two halves in 32 bits, which the `__h...2` functions work on together.
struct alignas(4) __half2 {
    __half2() = default;
    __host__ __device__ constexpr __half2(const __half &low, const __half &high) : x(low), y(high) {}

    __half x, y;
};

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

__host__ __device__ inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
__host__ __device__ inline __half __short_as_half(short bits) { return __ushort_as_half((unsigned short)bits); }
__host__ __device__ inline unsigned short __half_as_ushort(__half h) { return h.__x; }
__host__ __device__ inline short __half_as_short(__half h) { return (short)h.__x; }
__host__ __device__ inline float __half2float(__half h) { return __ww_from_half(h.__x); }
__host__ __device__ inline __half __float2half(float x) { return x; }
__host__ __device__ inline __half __double2half(double x) { return x; }

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#define __WW_HALF_CONVERSION(name, Integer, mode, rounding) \
    __host__ __device__ inline __half __##name##2half_##mode(Integer x) { \
        return __ushort_as_half(__ww_to_half_##mode((double)x)); \
    } \
    __host__ __device__ inline Integer __half2##name##_##mode(__half h) { \
        return __half::__saturated<Integer>(rounding(__half2float(h))); \
    }
#define __WW_HALF_CONVERSIONS(mode, rounding) \
    __host__ __device__ inline __half __float2half_##mode(float x) { return __ushort_as_half(__ww_to_half_##mode(x)); } \
    __WW_HALF_CONVERSION(short, short, mode, rounding) \
    __WW_HALF_CONVERSION(ushort, unsigned short, mode, rounding) \
    __WW_HALF_CONVERSION(int, int, mode, rounding) \
    __WW_HALF_CONVERSION(uint, unsigned, mode, rounding) \
    __WW_HALF_CONVERSION(ll, long long, mode, rounding) \
    __WW_HALF_CONVERSION(ull, unsigned long long, mode, rounding)

__WW_HALF_CONVERSIONS(rn, rintf)
__WW_HALF_CONVERSIONS(rz, truncf)
__WW_HALF_CONVERSIONS(ru, ceilf)
__WW_HALF_CONVERSIONS(rd, floorf)

__host__ __device__ inline __half2 make_half2(__half low, __half high) { return {low, high}; }
__host__ __device__ inline __half2 __halves2half2(__half low, __half high) { return {low, high}; }
__host__ __device__ inline __half2 __half2half2(__half h) { return {h, h}; }
__host__ __device__ inline __half2 __floats2half2_rn(float low, float high) { return {low, high}; }
__host__ __device__ inline __half2 __float2half2_rn(float x) { return {x, x}; }
__host__ __device__ inline __half2 __float22half2_rn(float2 both) { return {both.x, both.y}; }
__host__ __device__ inline __half2 __low2half2(__half2 h) { return {h.x, h.x}; }
__host__ __device__ inline __half2 __high2half2(__half2 h) { return {h.y, h.y}; }
__host__ __device__ inline __half2 __lowhigh2highlow(__half2 h) { return {h.y, h.x}; }
__host__ __device__ inline __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
__host__ __device__ inline __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }
__host__ __device__ inline __half __low2half(__half2 h) { return h.x; }
__host__ __device__ inline __half __high2half(__half2 h) { return h.y; }
__host__ __device__ inline float __low2float(__half2 h) { return __half2float(h.x); }
__host__ __device__ inline float __high2float(__half2 h) { return __half2float(h.y); }
__host__ __device__ inline float2 __half22float2(__half2 h) { return {__low2float(h), __high2float(h)}; }

__host__ __device__ inline __half __hneg(__half a) { return -__half2float(a); }
__host__ __device__ inline __half __habs(__half a) { return fabsf(__half2float(a)); }
__host__ __device__ inline __half __hmin(__half a, __half b) { return fminf(__half2float(a), __half2float(b)); }
__host__ __device__ inline __half __hmax(__half a, __half b) { return fmaxf(__half2float(a), __half2float(b)); }
__host__ __device__ inline bool __hisnan(__half a) { return (a.__x & 0x7fff) > 0x7c00; }
__host__ __device__ inline int __hisinf(__half a) { return (a.__x == 0x7c00) - (a.__x == 0xfc00); }
__host__ __device__ inline __half __ww_half_saturate(__half a) { return __hmin(__hmax(a, 0.0f), 1.0f); }
__device__ inline __half __hfma(__half a, __half b, __half c) {
    return (double)__half2float(a) * __half2float(b) + __half2float(c);
}
__device__ inline __half __hfma_sat(__half a, __half b, __half c) { return __ww_half_saturate(__hfma(a, b, c)); }
__device__ inline __half __hfma_relu(__half a, __half b, __half c) {
    __half result = __hfma(a, b, c);
    return __hisnan(result) ? result : __hmax(result, 0.0f);
}

__host__ __device__ inline __half2 __hneg2(__half2 a) { return {__hneg(a.x), __hneg(a.y)}; }
__host__ __device__ inline __half2 __habs2(__half2 a) { return {__habs(a.x), __habs(a.y)}; }
__host__ __device__ inline __half2 __hmin2(__half2 a, __half2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }
__host__ __device__ inline __half2 __hmax2(__half2 a, __half2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }
__device__ inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
__device__ inline __half2 __hfma2_sat(__half2 a, __half2 b, __half2 c) {
    return {__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y)};
}
__device__ inline __half2 __hfma2_relu(__half2 a, __half2 b, __half2 c) {
    return {__hfma_relu(a.x, b.x, c.x), __hfma_relu(a.y, b.y, c.y)};
}
/// `a * b + c`, with each pair taken as a complex number.
__device__ inline __half2 __hcmadd(__half2 a, __half2 b, __half2 c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.x, b.y, __hfma(a.y, b.x, c.y))};
}

#define __WW_HALF_ARITHMETIC(op, name, paired) \
    __host__ __device__ inline __half operator op(const __half &a, const __half &b) { \
        return __half2float(a) op __half2float(b); \
    } \
    __host__ __device__ inline __half2 operator op(const __half2 &a, const __half2 &b) { \
        return {a.x op b.x, a.y op b.y}; \
    } \
    __host__ __device__ inline __half &operator op##=(__half &a, const __half &b) { return a = a op b; } \
    __host__ __device__ inline __half2 &operator op##=(__half2 &a, const __half2 &b) { return a = a op b; } \
    __host__ __device__ inline __half name(__half a, __half b) { return a op b; } \
    __host__ __device__ inline __half name##_rn(__half a, __half b) { return a op b; } \
    __host__ __device__ inline __half name##_sat(__half a, __half b) { return __ww_half_saturate(a op b); } \
    __host__ __device__ inline __half2 paired(__half2 a, __half2 b) { return a op b; } \
    __host__ __device__ inline __half2 paired##_sat(__half2 a, __half2 b) { return {name##_sat(a.x, b.x), name##_sat(a.y, b.y)}; } \
    __host__ __device__ inline __half2 paired##_rn(__half2 a, __half2 b) { return a op b; }

__WW_HALF_ARITHMETIC(+, __hadd, __hadd2)
__WW_HALF_ARITHMETIC(-, __hsub, __hsub2)
__WW_HALF_ARITHMETIC(*, __hmul, __hmul2)
__WW_HALF_ARITHMETIC(/, __hdiv, __h2div)

__host__ __device__ inline __half operator+(const __half &a) { return a; }
__host__ __device__ inline __half operator-(const __half &a) { return __hneg(a); }
__host__ __device__ inline __half2 operator+(const __half2 &a) { return a; }
__host__ __device__ inline __half2 operator-(const __half2 &a) { return __hneg2(a); }
__host__ __device__ inline __half &operator++(__half &a) { return a += CUDART_ONE_FP16; }
__host__ __device__ inline __half &operator--(__half &a) { return a -= CUDART_ONE_FP16; }
__host__ __device__ inline __half operator++(__half &a, int) {
    __half old = a;
    return ++a, old;
}
__host__ __device__ inline __half operator--(__half &a, int) {
    __half old = a;
    return --a, old;
}

// The named comparisons are false for a NaN, `__hne` included.
#define __WW_HALF_COMPARISON(op, name) \
    __host__ __device__ inline bool operator op(const __half &a, const __half &b) { \
        return __half2float(a) op __half2float(b); \
    } \
    __host__ __device__ inline bool operator op(const __half2 &a, const __half2 &b) { return a.x op b.x && a.y op b.y; } \
    __host__ __device__ inline bool __h##name(__half a, __half b) { return !__hisnan(a) && !__hisnan(b) && a op b; } \
    __host__ __device__ inline bool __hb##name##2(__half2 a, __half2 b) { \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y); \
    } \
    __host__ __device__ inline __half2 __h##name##2(__half2 a, __half2 b) { \
        return {(float)__h##name(a.x, b.x), (float)__h##name(a.y, b.y)}; \
    }

__WW_HALF_COMPARISON(==, eq)
__WW_HALF_COMPARISON(!=, ne)
__WW_HALF_COMPARISON(<, lt)
__WW_HALF_COMPARISON(<=, le)
__WW_HALF_COMPARISON(>, gt)
__WW_HALF_COMPARISON(>=, ge)

#define __WW_HALF_FUNCTION(name, onDouble) \
    __device__ inline __half h##name(__half a) { return onDouble((double)__half2float(a)); } \
    __device__ inline __half2 h2##name(__half2 a) { return {h##name(a.x), h##name(a.y)}; }

__WW_HALF_FUNCTION(sqrt, sqrt)
__WW_HALF_FUNCTION(rsqrt, rsqrt)
__WW_HALF_FUNCTION(rcp, __drcp_rn)
__WW_HALF_FUNCTION(exp, exp)
__WW_HALF_FUNCTION(exp2, exp2)
__WW_HALF_FUNCTION(exp10, exp10)
__WW_HALF_FUNCTION(log, log)
__WW_HALF_FUNCTION(log2, log2)
__WW_HALF_FUNCTION(log10, log10)
__WW_HALF_FUNCTION(sin, sin)
__WW_HALF_FUNCTION(cos, cos)
__WW_HALF_FUNCTION(tanh, tanh)
__WW_HALF_FUNCTION(floor, floor)
__WW_HALF_FUNCTION(ceil, ceil)
__WW_HALF_FUNCTION(trunc, trunc)
__WW_HALF_FUNCTION(rint, rint)

__device__ inline unsigned __ww_half2_bits(__half2 h) { return h.x.__x | (unsigned)h.y.__x << 16; }
__device__ inline __half2 __ww_bits_half2(unsigned bits) {
    return {__ushort_as_half((unsigned short)bits), __ushort_as_half((unsigned short)(bits >> 16))};
}

#define __WW_HALF_SHUFFLE(name, Lane) \
    __device__ inline __half name(unsigned mask, __half value, Lane lane, int width = 32) { \
        return __ushort_as_half((unsigned short)name(mask, (unsigned)value.__x, lane, width)); \
    } \
    __device__ inline __half2 name(unsigned mask, __half2 value, Lane lane, int width = 32) { \
        return __ww_bits_half2(name(mask, __ww_half2_bits(value), lane, width)); \
    }

__WW_HALF_SHUFFLE(__shfl_sync, int)
__WW_HALF_SHUFFLE(__shfl_up_sync, unsigned)
__WW_HALF_SHUFFLE(__shfl_down_sync, unsigned)
__WW_HALF_SHUFFLE(__shfl_xor_sync, int)

__device__ inline __half atomicAdd(__half *address, __half value) {
    for (unsigned short expected = 0;;) {
        unsigned short sum = (__ushort_as_half(expected) + value).__x;
        unsigned short found = atomicCAS(&address->__x, expected, sum);
        if (found == expected) return __ushort_as_half(found);
        expected = found;
    }
}
__device__ inline __half2 atomicAdd(__half2 *address, __half2 value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}

#undef __WW_HALF_AND_INTEGER
#undef __WW_HALF_CONVERSION
#undef __WW_HALF_CONVERSIONS
#undef __WW_HALF_ARITHMETIC
#undef __WW_HALF_COMPARISON
#undef __WW_HALF_FUNCTION
#undef __WW_HALF_SHUFFLE
