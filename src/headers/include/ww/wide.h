// Arithmetic on `long double` and `__int128`, which live in memory. Lowered code calls these; a result may
// share its place with an operand.
#pragma once

typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;

extern "C" {
void __ww_ld_add(void *result, const void *a, const void *b);
void __ww_ld_sub(void *result, const void *a, const void *b);
void __ww_ld_mul(void *result, const void *a, const void *b);
void __ww_ld_div(void *result, const void *a, const void *b);
void __ww_ld_neg(void *result, const void *a);
// Gives -1, 0 or 1, or 2 if either is a NaN.
int __ww_ld_compare(const void *a, const void *b);
void __ww_ld_from_f64(void *result, double value);
void __ww_ld_from_i64(void *result, long value);
void __ww_ld_from_u64(void *result, unsigned long value);
void __ww_ld_from_i128(void *result, const void *a);
void __ww_ld_from_u128(void *result, const void *a);
float __ww_ld_to_f32(const void *a);
double __ww_ld_to_f64(const void *a);
long __ww_ld_to_i64(const void *a);
unsigned long __ww_ld_to_u64(const void *a);
void __ww_ld_to_i128(void *result, const void *a);

__host__ __device__ void __ww_i128_add(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_sub(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_mul(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_div(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_divU(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_rem(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_remU(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_and(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_or(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_xor(void *result, const void *a, const void *b);
__host__ __device__ void __ww_i128_shl(void *result, const void *a, int count);
__host__ __device__ void __ww_i128_shr(void *result, const void *a, int count);
__host__ __device__ void __ww_i128_shrU(void *result, const void *a, int count);
__host__ __device__ int __ww_i128_compare(const void *a, const void *b);
__host__ __device__ int __ww_i128_compareU(const void *a, const void *b);
__host__ __device__ void __ww_i128_from_f64(void *result, double value);
__host__ __device__ float __ww_i128_to_f32(const void *a);
__host__ __device__ float __ww_u128_to_f32(const void *a);
__host__ __device__ double __ww_i128_to_f64(const void *a);
__host__ __device__ double __ww_u128_to_f64(const void *a);
}
