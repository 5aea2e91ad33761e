// The device's integer, bit, fast maths, rounding and conversion intrinsics.
#pragma once
#include <math.h>
#include <ww/cuda/math.h>

/// How many bits are set.
[[ww::op("unary.popcount")]] __device__ int __popc(unsigned x);
[[ww::op("unary.popcount")]] __device__ int __popcll(unsigned long long x);
/// How many zero bits lead, from 0 to 32.
[[ww::op("unary.clz")]] __device__ int __clz(int x);
[[ww::op("unary.clz")]] __device__ int __clzll(long long x);
/// The bits in reverse order.
[[ww::op("unary.reverseBits")]] __device__ unsigned __brev(unsigned x);
[[ww::op("unary.reverseBits")]] __device__ unsigned long long __brevll(unsigned long long x);
/// The high 32 bits of the 64-bit product.
[[ww::op("binary.mulHigh")]] __device__ int __mulhi(int a, int b);
/// The high 32 bits of the 64-bit product.
[[ww::op("binary.mulHighU")]] __device__ unsigned __umulhi(unsigned a, unsigned b);
[[ww::op("binary.mulHigh")]] __device__ long long __mul64hi(long long a, long long b);
[[ww::op("binary.mulHighU")]] __device__ unsigned long long __umul64hi(unsigned long long a, unsigned long long b);
__device__ inline int __ffsll(long long x) { return 64 - __clzll(x & -x); }

// GCC's, for the same jobs.
[[ww::op("unary.popcount")]] __host__ __device__ int __builtin_popcount(unsigned x), __builtin_popcountl(unsigned long x),
    __builtin_popcountll(unsigned long long x);
[[ww::op("unary.clz")]] __host__ __device__ int __builtin_clz(unsigned x), __builtin_clzl(unsigned long x),
    __builtin_clzll(unsigned long long x);
[[ww::op("unary.ctz")]] __host__ __device__ int __builtin_ctz(unsigned x), __builtin_ctzl(unsigned long x),
    __builtin_ctzll(unsigned long long x);
[[ww::native("__ffs")]] __host__ __device__ int __builtin_ffs(int x);
[[ww::native("byteSwap")]] __host__ __device__ unsigned __builtin_bswap32(unsigned x);
__host__ __device__ inline int __builtin_parity(unsigned x) { return __builtin_popcount(x) & 1; }
inline int __builtin_parityll(unsigned long long x) { return __builtin_popcountll(x) & 1; }
inline int __builtin_ffsll(long long x) { return x ? __builtin_ctzll(x) + 1 : 0; }
inline unsigned short __builtin_bswap16(unsigned short x) { return __builtin_bswap32(x) >> 16; }
inline unsigned long __builtin_bswap64(unsigned long x) {
    return (unsigned long)__builtin_bswap32(x) << 32 | __builtin_bswap32(x >> 32);
}

// 128 bits tell whether a result of operands up to 64 bits fits.
#define __WW_CHECKED(name, op) \
    template <class A, class B, class Result> bool __builtin_##name##_overflow(A a, B b, Result *result) { \
        static_assert(sizeof a <= 8 && sizeof b <= 8 && sizeof *result <= 8, "Warpwalk checks up to 64 bits"); \
        const __int128 exact = (unsigned __int128)a op b; \
        return (*result = (Result)exact) != exact; \
    }
__WW_CHECKED(add, +)
__WW_CHECKED(sub, -)
__WW_CHECKED(mul, *)
#undef __WW_CHECKED

extern "C" {
/// The place of the lowest set bit, counting from 1; 0 if there is none.
__device__ int __ffs(int x);
__device__ unsigned __fns(unsigned mask, unsigned base, int offset);
/// Picks four of the eight bytes of `high:low`, one for each hexadecimal digit of `selector`.
__device__ unsigned __byte_perm(unsigned low, unsigned high, unsigned selector);
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count);
__device__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned count);
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count);
__device__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned count);
/// Multiplies the low 24 bits of each. On current GPUs a plain `*` is faster.
__device__ int __mul24(int a, int b);
__device__ unsigned __umul24(unsigned a, unsigned b);
/// The absolute difference of `a` and `b`, plus `addend`.
__device__ unsigned __sad(int a, int b, unsigned addend);
__device__ unsigned __usad(unsigned a, unsigned b, unsigned addend);
__device__ int __hadd(int a, int b);
__device__ int __rhadd(int a, int b);
__device__ unsigned __uhadd(unsigned a, unsigned b);
__device__ unsigned __urhadd(unsigned a, unsigned b);
__device__ int __dp4a(int a, int b, int addend);
__device__ int __dp2a_lo(int a, int b, int addend), __dp2a_hi(int a, int b, int addend);
// Each of these works on the two halves, or on the four bytes, of its words.
#define __WW_PACKED(name) __v##name##2(unsigned a, unsigned b), __v##name##4(unsigned a, unsigned b)
__device__ unsigned __WW_PACKED(add), __WW_PACKED(sub), __WW_PACKED(addss), __WW_PACKED(addus), __WW_PACKED(subss),
    __WW_PACKED(subus), __WW_PACKED(mins), __WW_PACKED(minu), __WW_PACKED(maxs), __WW_PACKED(maxu),
    __WW_PACKED(avgs), __WW_PACKED(avgu), __WW_PACKED(haddu), __WW_PACKED(absdiffs), __WW_PACKED(absdiffu),
    __WW_PACKED(sads), __WW_PACKED(sadu), __WW_PACKED(cmpeq), __WW_PACKED(cmpne), __WW_PACKED(cmplts),
    __WW_PACKED(cmpltu), __WW_PACKED(cmples), __WW_PACKED(cmpleu), __WW_PACKED(cmpgts), __WW_PACKED(cmpgtu),
    __WW_PACKED(cmpges), __WW_PACKED(cmpgeu), __WW_PACKED(seteq), __WW_PACKED(setne), __WW_PACKED(setlts),
    __WW_PACKED(setltu), __WW_PACKED(setles), __WW_PACKED(setleu), __WW_PACKED(setgts), __WW_PACKED(setgtu),
    __WW_PACKED(setges), __WW_PACKED(setgeu);
#undef __WW_PACKED
__device__ unsigned __vabs2(unsigned a), __vabs4(unsigned a), __vneg2(unsigned a), __vneg4(unsigned a),
    __vabsss2(unsigned a), __vabsss4(unsigned a), __vnegss2(unsigned a), __vnegss4(unsigned a);

/// A faster, less accurate `x / y`.
__device__ float __fdividef(float x, float y);
/// Clamps to the range 0 to 1.
__device__ float __saturatef(float x);
/// A faster, less accurate `expf`.
__device__ float __expf(float x);
__device__ float __exp10f(float x);
/// A faster, less accurate `logf`.
__device__ float __logf(float x);
__device__ float __log10f(float x);
/// A faster, less accurate `powf`. A negative `x` gives NaN.
__device__ float __powf(float x, float y);
}
[[ww::native("dp4aUnsigned")]] __device__ unsigned __dp4a(unsigned a, unsigned b, unsigned addend);
[[ww::native("dp2aLowUnsigned")]] __device__ unsigned __dp2a_lo(unsigned a, unsigned b, unsigned addend);
[[ww::native("dp2aHighUnsigned")]] __device__ unsigned __dp2a_hi(unsigned a, unsigned b, unsigned addend);
#define __WW_THREE_WAY(T, suffix) \
    __host__ __device__ inline T __vimax3_##suffix(T a, T b, T c) { return max(max(a, b), c); } \
    __host__ __device__ inline T __vimin3_##suffix(T a, T b, T c) { return min(min(a, b), c); } \
    __host__ __device__ inline T __viaddmax_##suffix(T a, T b, T c) { return max(a + b, c); } \
    __host__ __device__ inline T __viaddmin_##suffix(T a, T b, T c) { return min(a + b, c); }
__WW_THREE_WAY(int, s32)
__WW_THREE_WAY(unsigned, u32)
#undef __WW_THREE_WAY
[[ww::native("__log2f")]] __device__ float __log2f(float x);
/// A faster, less accurate `sinf`.
[[ww::native("__sinf")]] __device__ float __sinf(float x);
/// A faster, less accurate `cosf`.
[[ww::native("__cosf")]] __device__ float __cosf(float x);
[[ww::native("__tanf")]] __device__ float __tanf(float x);
[[ww::native("tanhf")]] __device__ float __tanhf(float x);
[[ww::native("rsqrtf")]] __device__ float __frsqrt_rn(float x);
__device__ inline void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }

/// The same 32 bits, read as an `int`.
[[ww::op("convert.bits")]] __device__ int __float_as_int(float x);
[[ww::op("convert.bits")]] __device__ unsigned __float_as_uint(float x);
/// The same 32 bits, read as a `float`.
[[ww::op("convert.bits")]] __device__ float __int_as_float(int x);
[[ww::op("convert.bits")]] __device__ float __uint_as_float(unsigned x);
[[ww::op("convert.bits")]] __device__ long long __double_as_longlong(double x);
[[ww::op("convert.bits")]] __device__ double __longlong_as_double(long long x);
[[ww::op("convert.signed")]] __device__ double __int2double_rn(int x);
[[ww::op("convert.unsigned")]] __device__ double __uint2double_rn(unsigned x);
__device__ inline int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__device__ inline int __double2loint(double x) { return (int)__double_as_longlong(x); }
__device__ inline double __hiloint2double(int high, int low) {
    return __longlong_as_double((long long)high << 32 | (unsigned)low);
}

// To nearest, towards zero, up and down. Being calls, these never fuse into a multiply-add.
#define __WW_ROUNDED(Result, name, parameters) \
    __device__ Result name##_rn parameters, name##_rz parameters, name##_ru parameters, name##_rd parameters;
#define __WW_TO_INTEGER(Result, name, Source) \
    __device__ inline Result name##_rn(Source x) { return (Result)rint(x); } \
    __device__ inline Result name##_rz(Source x) { return (Result)x; } \
    __device__ inline Result name##_ru(Source x) { return (Result)ceil(x); } \
    __device__ inline Result name##_rd(Source x) { return (Result)floor(x); }

extern "C" {
__WW_ROUNDED(float, __fadd, (float, float))
__WW_ROUNDED(float, __fsub, (float, float))
__WW_ROUNDED(float, __fmul, (float, float))
__WW_ROUNDED(float, __fdiv, (float, float))
__WW_ROUNDED(float, __fmaf, (float, float, float))
__WW_ROUNDED(float, __frcp, (float))
__WW_ROUNDED(float, __fsqrt, (float))
__WW_ROUNDED(double, __dadd, (double, double))
__WW_ROUNDED(double, __dsub, (double, double))
__WW_ROUNDED(double, __dmul, (double, double))
__WW_ROUNDED(double, __ddiv, (double, double))
__WW_ROUNDED(double, __fma, (double, double, double))
__WW_ROUNDED(double, __drcp, (double))
__WW_ROUNDED(double, __dsqrt, (double))
__WW_ROUNDED(float, __double2float, (double))
__WW_ROUNDED(float, __int2float, (int))
__WW_ROUNDED(float, __uint2float, (unsigned))
__WW_ROUNDED(float, __ll2float, (long long))
__WW_ROUNDED(float, __ull2float, (unsigned long long))
__WW_ROUNDED(double, __ll2double, (long long))
__WW_ROUNDED(double, __ull2double, (unsigned long long))
}
__WW_TO_INTEGER(int, __float2int, float)
__WW_TO_INTEGER(unsigned, __float2uint, float)
__WW_TO_INTEGER(long long, __float2ll, float)
__WW_TO_INTEGER(unsigned long long, __float2ull, float)
__WW_TO_INTEGER(int, __double2int, double)
__WW_TO_INTEGER(unsigned, __double2uint, double)
__WW_TO_INTEGER(long long, __double2ll, double)
__WW_TO_INTEGER(unsigned long long, __double2ull, double)

#undef __WW_ROUNDED
#undef __WW_TO_INTEGER
