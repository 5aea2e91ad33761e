// Launching kernels, and asking what they need.
#pragma once

enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout };
enum cudaSharedCarveout { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1, cudaSharedmemCarveoutMaxShared = 100 };
typedef struct CUfunc_st *cudaFunction_t;

/// What a kernel needs, as `cudaFuncGetAttributes` fills it in; here `numRegs` is an estimate.
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA, maxDynamicSharedSizeBytes;
    int preferredShmemCarveout, reserved[22];
};

/// What goes between `<<<` and `>>>`, for `cudaLaunchKernelEx`.
struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    void *attrs;
    unsigned numAttrs;
};

#define cudaOccupancyDefault 0x00

extern "C" {
__host__ __device__ unsigned __ww_configure(dim3 grid, dim3 block = 1, size_t sharedBytes = 0, cudaStream_t stream = 0);
/// What `<<<>>>` becomes: queues a kernel, given the address of each argument.
cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, cudaStream_t stream);
/// Queues a kernel whose blocks are all resident at once, as `grid.sync()` needs.
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, cudaStream_t stream);
/// Gives a kernel's registers, shared memory and largest block.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel);
/// Changes a kernel's settings, as when it needs more than 48 KB of dynamic shared memory.
cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value);
/// Says how you would like the SMs to split L1 cache and shared memory for one kernel.
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache preference);
/// Gives the driver API's handle for a kernel.
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel);
/// Says how many blocks of this kernel one SM can hold at once.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize, size_t sharedBytes);
}

template <class T> [[ww::native("cudaLaunchKernel")]] cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0, cudaStream_t stream = 0);
template <class T> [[ww::native("cudaLaunchCooperativeKernel")]] cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0, cudaStream_t stream = 0);
template <class T> [[ww::native("cudaFuncGetAttributes")]] cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel);
template <class T> [[ww::native("cudaFuncSetAttribute")]] cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value);
template <class T> [[ww::native("cudaFuncSetCacheConfig")]] cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference);
template <class T> [[ww::native("cudaOccupancyMaxActiveBlocksPerMultiprocessor")]] cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int blockSize, size_t sharedBytes);
/// Says how many blocks of this kernel one SM can hold at once.
template <class T> [[ww::native("cudaOccupancyMaxActiveBlocksPerMultiprocessor")]] cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int blockSize, size_t sharedBytes, unsigned flags);

/// Queues a kernel, given the address of each argument.
inline cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **arguments) {
    return cudaLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes, config->stream);
}
/// Queues a kernel, converting each argument as a call would.
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...), Arguments &&...arguments) {
    return [&](Parameters... converted) {
        void *addresses[] = {(void *)&converted..., nullptr};
        return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
    }(arguments...);
}

/// Suggests the block size that keeps most threads on an SM, when shared memory depends on that size.
template <class T, class Bytes> cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize, T kernel, Bytes sharedBytesFor, int largest = 0) {
    cudaFuncAttributes attributes;
    int sms = 0, mostThreads = 0;
    if (cudaError_t error = cudaFuncGetAttributes(&attributes, (const void *)kernel)) return error;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    if (largest <= 0 || largest > attributes.maxThreadsPerBlock) largest = attributes.maxThreadsPerBlock;
    *gridSize = *blockSize = 0;
    for (int size = largest; size > 0; size = (size - 1) / 32 * 32) {
        int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (const void *)kernel, size, sharedBytesFor(size));
        if (blocks * size <= mostThreads) continue;
        mostThreads = blocks * size;
        *gridSize = blocks * sms;
        *blockSize = size;
    }
    return cudaSuccess;
}

/// Suggests the block size that keeps most threads on an SM, and the smallest grid that fills the GPU.
template <class T> cudaError_t cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, T kernel, size_t sharedBytes = 0, int largest = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(gridSize, blockSize, kernel, [=](int) { return sharedBytes; }, largest);
}
/// Suggests the block size that keeps most threads on an SM, and the smallest grid that fills the GPU.
template <class T> cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize, T kernel, size_t sharedBytes = 0, int largest = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes, largest);
}
