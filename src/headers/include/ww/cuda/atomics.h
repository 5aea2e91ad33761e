#pragma once

/// Adds to a value in memory in one indivisible step, and returns what was there.
[[ww::op("atomic.add")]] __device__ int atomicAdd(int *address, int value);
[[ww::op("atomic.add")]] __device__ unsigned atomicAdd(unsigned *address, unsigned value);
[[ww::op("atomic.add")]] __device__ unsigned long long atomicAdd(unsigned long long *address, unsigned long long value);
[[ww::op("atomic.add")]] __device__ float atomicAdd(float *address, float value);
[[ww::op("atomic.add")]] __device__ double atomicAdd(double *address, double value);
inline __device__ float2 atomicAdd(float2 *address, float2 value) { return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)}; }
inline __device__ float4 atomicAdd(float4 *address, float4 value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y), atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)};
}

/// Subtracts from a value in memory in one indivisible step, and returns what was there.
[[ww::op("atomic.sub")]] __device__ int atomicSub(int *address, int value);
[[ww::op("atomic.sub")]] __device__ unsigned atomicSub(unsigned *address, unsigned value);

/// Replaces a value in memory in one indivisible step, and returns what was there.
[[ww::op("atomic.exchange")]] __device__ int atomicExch(int *address, int value);
[[ww::op("atomic.exchange")]] __device__ unsigned atomicExch(unsigned *address, unsigned value);
[[ww::op("atomic.exchange")]] __device__ unsigned long long atomicExch(unsigned long long *address, unsigned long long value);
[[ww::op("atomic.exchange")]] __device__ float atomicExch(float *address, float value);

/// Lowers a value in memory to `value`, if that is less, in one indivisible step, and returns what was there.
[[ww::op("atomic.min")]] __device__ int atomicMin(int *address, int value);
[[ww::op("atomic.minU")]] __device__ unsigned atomicMin(unsigned *address, unsigned value);
[[ww::op("atomic.min")]] __device__ long long atomicMin(long long *address, long long value);
[[ww::op("atomic.minU")]] __device__ unsigned long long atomicMin(unsigned long long *address, unsigned long long value);

/// Raises a value in memory to `value`, if that is greater, in one indivisible step, and returns what was there.
[[ww::op("atomic.max")]] __device__ int atomicMax(int *address, int value);
[[ww::op("atomic.maxU")]] __device__ unsigned atomicMax(unsigned *address, unsigned value);
[[ww::op("atomic.max")]] __device__ long long atomicMax(long long *address, long long value);
[[ww::op("atomic.maxU")]] __device__ unsigned long long atomicMax(unsigned long long *address, unsigned long long value);

/// Counts up, going back to 0 after `value`, in one indivisible step, and returns what was there.
[[ww::op("atomic.inc")]] __device__ unsigned atomicInc(unsigned *address, unsigned value);

/// Counts down, going back to `value` after 0, in one indivisible step, and returns what was there.
[[ww::op("atomic.dec")]] __device__ unsigned atomicDec(unsigned *address, unsigned value);

/// Clears the bits in memory that `value` lacks in one indivisible step, and returns what was there.
[[ww::op("atomic.and")]] __device__ int atomicAnd(int *address, int value);
[[ww::op("atomic.and")]] __device__ unsigned atomicAnd(unsigned *address, unsigned value);
[[ww::op("atomic.and")]] __device__ long long atomicAnd(long long *address, long long value);
[[ww::op("atomic.and")]] __device__ unsigned long long atomicAnd(unsigned long long *address, unsigned long long value);

/// Sets the bits of `value` in memory in one indivisible step, and returns what was there.
[[ww::op("atomic.or")]] __device__ int atomicOr(int *address, int value);
[[ww::op("atomic.or")]] __device__ unsigned atomicOr(unsigned *address, unsigned value);
[[ww::op("atomic.or")]] __device__ long long atomicOr(long long *address, long long value);
[[ww::op("atomic.or")]] __device__ unsigned long long atomicOr(unsigned long long *address, unsigned long long value);

/// Flips the bits of `value` in memory in one indivisible step, and returns what was there.
[[ww::op("atomic.xor")]] __device__ int atomicXor(int *address, int value);
[[ww::op("atomic.xor")]] __device__ unsigned atomicXor(unsigned *address, unsigned value);
[[ww::op("atomic.xor")]] __device__ long long atomicXor(long long *address, long long value);
[[ww::op("atomic.xor")]] __device__ unsigned long long atomicXor(unsigned long long *address, unsigned long long value);

/// Stores `value` only if memory holds `expected`, in one indivisible step, and returns what was there.
[[ww::op("atomic.compareExchange")]] __device__ int atomicCAS(int *address, int expected, int value);
[[ww::op("atomic.compareExchange")]] __device__ unsigned atomicCAS(unsigned *address, unsigned expected, unsigned value);
[[ww::op("atomic.compareExchange")]] __device__ unsigned long long atomicCAS(unsigned long long *address, unsigned long long expected, unsigned long long value);
[[ww::op("atomic.compareExchange")]] __device__ unsigned short atomicCAS(unsigned short *address, unsigned short expected, unsigned short value);

// Every atomic here is indivisible for the whole system. The race check knows a block's own by its name.
#define __WW_SCOPED(name) \
    template <class T, class... V> [[ww::outline]] __device__ T name##_block(T *address, V... values) { return name(address, values...); } \
    template <class T, class... V> __device__ T name##_system(T *address, V... values) { return name(address, values...); }
__WW_SCOPED(atomicAdd)
__WW_SCOPED(atomicSub)
__WW_SCOPED(atomicExch)
__WW_SCOPED(atomicMin)
__WW_SCOPED(atomicMax)
__WW_SCOPED(atomicInc)
__WW_SCOPED(atomicDec)
__WW_SCOPED(atomicAnd)
__WW_SCOPED(atomicOr)
__WW_SCOPED(atomicXor)
__WW_SCOPED(atomicCAS)
#undef __WW_SCOPED
