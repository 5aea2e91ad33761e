// The pools behind stream-ordered allocation.
#pragma once

/// Where `cudaMallocAsync` takes memory from.
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
enum cudaMemPoolAttr {
    cudaMemPoolReuseFollowEventDependencies = 1, cudaMemPoolReuseAllowOpportunistic, cudaMemPoolReuseAllowInternalDependencies,
    cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrReservedMemCurrent, cudaMemPoolAttrReservedMemHigh,
    cudaMemPoolAttrUsedMemCurrent, cudaMemPoolAttrUsedMemHigh
};
enum cudaMemAllocationType { cudaMemAllocationTypeInvalid, cudaMemAllocationTypePinned };
enum cudaMemAllocationHandleType { cudaMemHandleTypeNone };
struct cudaMemPoolProps {
    cudaMemAllocationType allocType;
    cudaMemAllocationHandleType handleTypes;
    cudaMemLocation location;
};

extern "C" {
/// Gives the pool that `cudaMallocAsync` uses.
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
/// Makes a pool of device memory.
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties);
/// Gives a pool up.
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
/// Allocates from a chosen pool, for the stream's later work.
cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream);
/// Reads a pool's setting, or how much of it is in use.
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value);
/// Changes a pool's setting, such as how much freed memory it keeps.
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value);
/// Hands a pool's unused memory back, down to `keptBytes`.
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keptBytes);
}

[[ww::native("cudaDeviceGetDefaultMemPool")]] cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
template <class T> [[ww::native("cudaMallocFromPoolAsync")]] cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream);
template <class T> [[ww::native("cudaMallocFromPoolAsync")]] cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream);
