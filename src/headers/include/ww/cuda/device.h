// Choosing, describing and configuring the GPU.
#pragma once

/// A figure that `cudaDeviceGetAttribute` can look up.
enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock = 1, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY,
    cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
    cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrTotalConstantMemory, cudaDevAttrWarpSize,
    cudaDevAttrMaxPitch, cudaDevAttrMaxRegistersPerBlock, cudaDevAttrClockRate, cudaDevAttrTextureAlignment,
    cudaDevAttrGpuOverlap, cudaDevAttrMultiProcessorCount, cudaDevAttrKernelExecTimeout,
    cudaDevAttrIntegrated, cudaDevAttrCanMapHostMemory, cudaDevAttrComputeMode, cudaDevAttrMaxTexture1DWidth,
    cudaDevAttrMaxTexture2DWidth, cudaDevAttrMaxTexture2DHeight, cudaDevAttrMaxTexture3DWidth,
    cudaDevAttrMaxTexture3DHeight, cudaDevAttrMaxTexture3DDepth, cudaDevAttrMaxTexture2DLayeredWidth,
    cudaDevAttrMaxTexture2DLayeredHeight, cudaDevAttrMaxTexture2DLayeredLayers, cudaDevAttrSurfaceAlignment,
    cudaDevAttrConcurrentKernels, cudaDevAttrEccEnabled, cudaDevAttrPciBusId, cudaDevAttrPciDeviceId,
    cudaDevAttrTccDriver, cudaDevAttrMemoryClockRate, cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrL2CacheSize,
    cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrAsyncEngineCount, cudaDevAttrUnifiedAddressing,
    cudaDevAttrMaxTexture1DLayeredWidth, cudaDevAttrMaxTexture1DLayeredLayers,
    cudaDevAttrMaxTexture2DGatherWidth = 45, cudaDevAttrMaxTexture2DGatherHeight,
    cudaDevAttrMaxTexture3DWidthAlt, cudaDevAttrMaxTexture3DHeightAlt, cudaDevAttrMaxTexture3DDepthAlt,
    cudaDevAttrPciDomainId, cudaDevAttrTexturePitchAlignment, cudaDevAttrMaxTextureCubemapWidth,
    cudaDevAttrMaxTextureCubemapLayeredWidth, cudaDevAttrMaxTextureCubemapLayeredLayers,
    cudaDevAttrMaxSurface1DWidth, cudaDevAttrMaxSurface2DWidth, cudaDevAttrMaxSurface2DHeight,
    cudaDevAttrMaxSurface3DWidth, cudaDevAttrMaxSurface3DHeight, cudaDevAttrMaxSurface3DDepth,
    cudaDevAttrMaxSurface1DLayeredWidth, cudaDevAttrMaxSurface1DLayeredLayers,
    cudaDevAttrMaxSurface2DLayeredWidth, cudaDevAttrMaxSurface2DLayeredHeight,
    cudaDevAttrMaxSurface2DLayeredLayers, cudaDevAttrMaxSurfaceCubemapWidth,
    cudaDevAttrMaxSurfaceCubemapLayeredWidth, cudaDevAttrMaxSurfaceCubemapLayeredLayers,
    cudaDevAttrMaxTexture1DLinearWidth, cudaDevAttrMaxTexture2DLinearWidth,
    cudaDevAttrMaxTexture2DLinearHeight, cudaDevAttrMaxTexture2DLinearPitch,
    cudaDevAttrMaxTexture2DMipmappedWidth, cudaDevAttrMaxTexture2DMipmappedHeight,
    cudaDevAttrComputeCapabilityMajor, cudaDevAttrComputeCapabilityMinor,
    cudaDevAttrMaxTexture1DMipmappedWidth, cudaDevAttrStreamPrioritiesSupported,
    cudaDevAttrGlobalL1CacheSupported, cudaDevAttrLocalL1CacheSupported,
    cudaDevAttrMaxSharedMemoryPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor,
    cudaDevAttrManagedMemory, cudaDevAttrIsMultiGpuBoard, cudaDevAttrMultiGpuBoardGroupID,
    cudaDevAttrHostNativeAtomicSupported, cudaDevAttrSingleToDoublePrecisionPerfRatio,
    cudaDevAttrPageableMemoryAccess, cudaDevAttrConcurrentManagedAccess,
    cudaDevAttrComputePreemptionSupported, cudaDevAttrCanUseHostPointerForRegisteredMem,
    cudaDevAttrCooperativeLaunch = 95, cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
    cudaDevAttrCanFlushRemoteWrites, cudaDevAttrHostRegisterSupported,
    cudaDevAttrPageableMemoryAccessUsesHostPageTables, cudaDevAttrDirectManagedMemAccessFromHost,
    cudaDevAttrMaxBlocksPerMultiprocessor = 106, cudaDevAttrMaxPersistingL2CacheSize = 108,
    cudaDevAttrMaxAccessPolicyWindowSize, cudaDevAttrReservedSharedMemoryPerBlock = 111,
    cudaDevAttrSparseCudaArraySupported, cudaDevAttrHostRegisterReadOnlySupported,
    cudaDevAttrTimelineSemaphoreInteropSupported, cudaDevAttrMemoryPoolsSupported,
    cudaDevAttrGPUDirectRDMASupported, cudaDevAttrGPUDirectRDMAFlushWritesOptions,
    cudaDevAttrGPUDirectRDMAWritesOrdering, cudaDevAttrMemoryPoolSupportedHandleTypes,
    cudaDevAttrClusterLaunch, cudaDevAttrDeferredMappingCudaArraySupported, cudaDevAttrIpcEventSupport = 125,
    cudaDevAttrMemSyncDomainCount, cudaDevAttrNumaConfig = 130, cudaDevAttrNumaId,
    cudaDevAttrMpsEnabled = 133, cudaDevAttrHostNumaId, cudaDevAttrD3D12CigSupported,
    cudaDevAttrVulkanCigSupported = 138, cudaDevAttrGpuPciDeviceId, cudaDevAttrGpuPciSubsystemId,
    cudaDevAttrHostNumaMemoryPoolsSupported = 142, cudaDevAttrHostNumaMultinodeIpcSupported,
    cudaDevAttrHostMemoryPoolsSupported, cudaDevAttrOnlyPartialHostNativeAtomicSupported = 147,
};

typedef struct CUuuid_st {
    char bytes[16];
} cudaUUID_t;

// The runtime fills this in by position: see runtime/cuda/properties.ts.
/// A GPU's name, sizes and limits, as `cudaGetDeviceProperties` fills them in.
struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    char luid[8];
    unsigned luidDeviceNodeMask;
    size_t totalGlobalMem, sharedMemPerBlock;
    int regsPerBlock, warpSize;
    size_t memPitch;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    size_t totalConstMem;
    int major, minor;
    size_t textureAlignment, texturePitchAlignment;
    int multiProcessorCount, integrated, canMapHostMemory;
    int maxTexture1D, maxTexture1DMipmap, maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3];
    int maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
    int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3];
    int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
    size_t surfaceAlignment;
    int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, asyncEngineCount;
    int unifiedAddressing, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, maxThreadsPerMultiProcessor;
    int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
    size_t sharedMemPerMultiprocessor;
    int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, multiGpuBoardGroupID, hostNativeAtomicSupported;
    int pageableMemoryAccess, concurrentManagedAccess, computePreemptionSupported;
    int canUseHostPointerForRegisteredMem, cooperativeLaunch;
    size_t sharedMemPerBlockOptin;
    int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost, maxBlocksPerMultiProcessor;
    int accessPolicyMaxWindowSize;
    size_t reservedSharedMemPerBlock;
    int hostRegisterSupported, sparseCudaArraySupported, hostRegisterReadOnlySupported;
    int timelineSemaphoreInteropSupported, memoryPoolsSupported, gpuDirectRDMASupported;
    unsigned gpuDirectRDMAFlushWritesOptions;
    int gpuDirectRDMAWritesOrdering;
    unsigned memoryPoolSupportedHandleTypes;
    int deferredMappingCudaArraySupported, ipcEventSupported, clusterLaunch, unifiedFunctionPointers;
    int deviceNumaConfig, deviceNumaId, mpsEnabled, hostNumaId;
    unsigned gpuPciDeviceID, gpuPciSubsystemID;
    int hostNumaMultinodeIpcSupported;
    [[deprecated("CUDA 13 removed it; use cudaDeviceGetAttribute with cudaDevAttrClockRate")]] int clockRate;
    [[deprecated("CUDA 13 removed it; use cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate")]] int memoryClockRate;
    [[deprecated("CUDA 13 removed it; use asyncEngineCount")]] int deviceOverlap;
    [[deprecated("CUDA 13 removed it; use cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout")]] int kernelExecTimeoutEnabled;
    [[deprecated("CUDA 13 removed it; use cudaDeviceGetAttribute with cudaDevAttrComputeMode")]] int computeMode;
    [[deprecated("CUDA 13 removed it; use cudaDeviceGetAttribute with cudaDevAttrMaxTexture1DLinearWidth")]] int maxTexture1DLinear;
    [[deprecated("CUDA 13 removed it; use cudaDeviceGetAttribute with cudaDevAttrSingleToDoublePrecisionPerfRatio")]] int singleToDoublePrecisionPerfRatio;
    [[deprecated("CUDA 13 removed it, with launches over several GPUs; use cooperativeLaunch")]] int cooperativeMultiDeviceLaunch;
    int reserved[48];
};

enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited, cudaComputeModeExclusiveProcess };
enum cudaLimit {
    cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount, cudaLimitMaxL2FetchGranularity, cudaLimitPersistingL2CacheSize
};
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum cudaSharedMemConfig { cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte };

#define cudaDeviceScheduleAuto 0x00
#define cudaDeviceScheduleSpin 0x01
#define cudaDeviceScheduleYield 0x02
#define cudaDeviceScheduleBlockingSync 0x04
#define cudaDeviceBlockingSync 0x04
#define cudaDeviceScheduleMask 0x07
#define cudaDeviceMapHost 0x08
#define cudaDeviceLmemResizeToMax 0x10
#define cudaCpuDeviceId ((int)-1)
#define cudaInvalidDeviceId ((int)-2)

extern "C" {
/// Makes the host wait until the GPU has finished everything queued so far.
cudaError_t cudaDeviceSynchronize();
/// Frees everything that the program holds on the GPU, and starts afresh at the next call.
cudaError_t cudaDeviceReset();
/// Says how many GPUs there are.
__host__ __device__ cudaError_t cudaGetDeviceCount(int *count);
/// Says which GPU this thread is using.
__host__ __device__ cudaError_t cudaGetDevice(int *device);
/// Chooses the GPU for this thread's later calls, counting from 0.
cudaError_t cudaSetDevice(int device);
/// Picks the GPU that comes closest to the wanted properties.
cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted);
/// Fills in a GPU's name, sizes and limits.
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
/// Looks up one figure about a GPU.
__host__ __device__ cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
/// Chooses, among other things, whether a waiting host thread spins or sleeps.
cudaError_t cudaSetDeviceFlags(unsigned flags);
/// Reads back the flags of `cudaSetDeviceFlags`.
cudaError_t cudaGetDeviceFlags(unsigned *flags);
/// Sets the size of each thread's stack, the `printf` buffer or the device heap.
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
/// Reads the size of each thread's stack, the `printf` buffer or the device heap.
__host__ __device__ cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit);
/// Says how you would like each SM to split its memory between L1 cache and shared memory.
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
/// Reads back the preference of `cudaDeviceSetCacheConfig`.
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference);
/// Once chose the width of shared memory's banks, which is now always four bytes.
[[deprecated("banks are always four bytes wide, so it does nothing")]] cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig width);
/// Gives the width of shared memory's banks, which is always four bytes.
[[deprecated("banks are always four bytes wide")]] cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *width);
/// Gives the range of stream priorities, in which a lower number is more urgent.
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
/// Says whether one GPU can reach another's memory.
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
/// Lets this GPU reach another's memory.
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
/// Stops this GPU reaching another's memory.
cudaError_t cudaDeviceDisablePeerAccess(int peer);
/// Gives the newest CUDA version that the driver supports, as 1000 * major + 10 * minor.
cudaError_t cudaDriverGetVersion(int *version);
/// Gives the runtime's CUDA version, as 1000 * major + 10 * minor.
__host__ __device__ cudaError_t cudaRuntimeGetVersion(int *version);
}
