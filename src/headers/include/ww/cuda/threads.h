// What a thread knows about itself, and how the threads of a block or a warp work together.
#pragma once

/// This thread's position within its block.
[[ww::special]] extern const __device__ uint3 threadIdx;
/// This block's position within the grid.
[[ww::special]] extern const __device__ uint3 blockIdx;
/// How many threads each block has, in each dimension.
[[ww::special]] extern const __device__ dim3 blockDim;
/// How many blocks the grid has, in each dimension.
[[ww::special]] extern const __device__ dim3 gridDim;
/// How many threads a warp has: 32.
[[ww::special]] extern const __device__ int warpSize;

/// Waits until every live thread of the block gets here, and lets each see what the others wrote before.
[[ww::op("barrier.block")]] __device__ void __syncthreads();
/// A block barrier that also counts the threads whose predicate is not zero.
[[ww::op("barrier.count")]] __device__ int __syncthreads_count(int predicate);
/// A block barrier that also says whether the predicate holds in every thread.
[[ww::op("barrier.and")]] __device__ int __syncthreads_and(int predicate);
/// A block barrier that also says whether the predicate holds in any thread.
[[ww::op("barrier.or")]] __device__ int __syncthreads_or(int predicate);

/// Makes the block see this thread's earlier writes before its later ones; nobody waits.
[[ww::op("fence.block")]] __device__ void __threadfence_block();
/// Makes the whole GPU see this thread's earlier writes before its later ones; nobody waits.
[[ww::op("fence.device")]] __device__ void __threadfence();
/// Makes the GPU and the host see this thread's earlier writes before its later ones; nobody waits.
[[ww::op("fence.system")]] __device__ void __threadfence_system();

/// Counts the SM's clock cycles.
[[ww::op("special.clock")]] __device__ long long clock64();
/// Pauses this thread for about that many nanoseconds, up to a millisecond.
extern "C" __device__ void __nanosleep(unsigned nanoseconds);
/// Stops the kernel with an error.
[[ww::op("trap")]] __device__ void __trap();

/// Reads global memory through the read-only cache. It takes what one instruction can load, so not a `float3`.
template <class T, class = char[alignof(T) == sizeof(T)]> [[ww::op("load")]] __device__ T __ldg(const T *address);
/// Reads global memory with a hint to cache it at every level.
template <class T> [[ww::op("load")]] __device__ T __ldca(const T *address);
/// Reads global memory with a hint to cache it only in L2.
template <class T> [[ww::op("load")]] __device__ T __ldcg(const T *address);
/// Reads global memory with a hint that it will not be needed again.
template <class T> [[ww::op("load")]] __device__ T __ldcs(const T *address);

/// Reads global memory with a hint that this is its last use.
template <class T> [[ww::op("load")]] __device__ T __ldlu(const T *address);
/// Reads global memory afresh, past any cached copy.
template <class T> [[ww::op("load")]] __device__ T __ldcv(const T *address);
/// Writes global memory with a hint to cache it at every level.
template <class T, class V> __device__ void __stwb(T *address, V value) { *address = value; }
/// Writes global memory with a hint to cache it only in L2.
template <class T, class V> __device__ void __stcg(T *address, V value) { *address = value; }
/// Writes global memory with a hint that it will not be needed again.
template <class T, class V> __device__ void __stcs(T *address, V value) { *address = value; }
/// Writes global memory through the cache at once.
template <class T, class V> __device__ void __stwt(T *address, V value) { *address = value; }

/// Waits until the lanes in the mask get here, and lets each see what the others wrote before.
[[ww::op("collective.sync")]] __device__ void __syncwarp(unsigned mask = 0xffffffff);
/// Gives one bit for each lane that happens to be running this instruction.
[[ww::op("special.activeMask")]] __device__ unsigned __activemask();
/// Gives one bit for each lane in the mask whose predicate is not zero.
[[ww::op("collective.ballot")]] __device__ unsigned __ballot_sync(unsigned mask, int predicate);
/// Says whether the predicate holds in every lane of the mask.
[[ww::op("collective.all")]] __device__ int __all_sync(unsigned mask, int predicate);
/// Says whether the predicate holds in any lane of the mask.
[[ww::op("collective.any")]] __device__ int __any_sync(unsigned mask, int predicate);
/// Says whether all lanes of the mask agree about the predicate.
[[ww::op("collective.uniform")]] __device__ int __uni_sync(unsigned mask, int predicate);

/// Reads `value` from the given lane of the warp.
[[ww::op("collective.shuffle")]] __device__ int __shfl_sync(unsigned mask, int value, int lane, int width = 32);
/// Reads `value` from the lane `delta` below this one; the lowest lanes keep their own.
[[ww::op("collective.shuffleUp")]] __device__ int __shfl_up_sync(unsigned mask, int value, unsigned delta, int width = 32);
/// Reads `value` from the lane `delta` above this one; the highest lanes keep their own.
[[ww::op("collective.shuffleDown")]] __device__ int __shfl_down_sync(unsigned mask, int value, unsigned delta, int width = 32);
/// Swaps `value` with the lane whose number differs from this one's in the bits of `flip`.
[[ww::op("collective.shuffleXor")]] __device__ int __shfl_xor_sync(unsigned mask, int value, int flip, int width = 32);
/// Gives one bit for each lane in the mask that holds the same value as this one.
[[ww::op("collective.matchAny")]] __device__ unsigned __match_any_sync(unsigned mask, int value);

#define __WW_LANE_EXCHANGES(T) \
    [[ww::op("collective.shuffle")]] __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32); \
    [[ww::op("collective.shuffleUp")]] __device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32); \
    [[ww::op("collective.shuffleDown")]] __device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32); \
    [[ww::op("collective.shuffleXor")]] __device__ T __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32); \
    [[ww::op("collective.matchAny")]] __device__ unsigned __match_any_sync(unsigned mask, T value);
__WW_LANE_EXCHANGES(unsigned)
__WW_LANE_EXCHANGES(long)
__WW_LANE_EXCHANGES(unsigned long)
__WW_LANE_EXCHANGES(long long)
__WW_LANE_EXCHANGES(unsigned long long)
__WW_LANE_EXCHANGES(float)
__WW_LANE_EXCHANGES(double)
#undef __WW_LANE_EXCHANGES

/// Gives the mask if all its lanes hold the same value, and otherwise 0; `same` says which.
template <class T> __device__ unsigned __match_all_sync(unsigned mask, T value, int *same) {
    *same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
    return *same ? mask : 0;
}

/// Gives every lane in the mask the sum of their values.
[[ww::op("collective.reduceAdd")]] __device__ int __reduce_add_sync(unsigned mask, int value);
[[ww::op("collective.reduceAdd")]] __device__ unsigned __reduce_add_sync(unsigned mask, unsigned value);
/// Gives every lane in the mask the least of their values.
[[ww::op("collective.reduceMin")]] __device__ int __reduce_min_sync(unsigned mask, int value);
[[ww::op("collective.reduceMinU")]] __device__ unsigned __reduce_min_sync(unsigned mask, unsigned value);
/// Gives every lane in the mask the greatest of their values.
[[ww::op("collective.reduceMax")]] __device__ int __reduce_max_sync(unsigned mask, int value);
[[ww::op("collective.reduceMaxU")]] __device__ unsigned __reduce_max_sync(unsigned mask, unsigned value);
/// Gives every lane in the mask the bits that are set in all of their values.
[[ww::op("collective.reduceAnd")]] __device__ unsigned __reduce_and_sync(unsigned mask, unsigned value);
/// Gives every lane in the mask the bits that are set in any of their values.
[[ww::op("collective.reduceOr")]] __device__ unsigned __reduce_or_sync(unsigned mask, unsigned value);
/// Gives every lane in the mask the exclusive or of their values.
[[ww::op("collective.reduceXor")]] __device__ unsigned __reduce_xor_sync(unsigned mask, unsigned value);

extern "C" {
/// Says whether a pointer is to global memory.
__device__ unsigned __isGlobal(const void *pointer);
/// Says whether a pointer is to shared memory.
__device__ unsigned __isShared(const void *pointer);
/// Says whether a pointer is to constant memory.
__device__ unsigned __isConstant(const void *pointer);
/// Says whether a pointer is to a thread's own local memory.
__device__ unsigned __isLocal(const void *pointer);
}
