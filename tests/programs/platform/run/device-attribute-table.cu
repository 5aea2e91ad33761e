// Device attributes by name, and what the device calls answer for a device that is not there.
#include <cstdio>
#define ATTRIBUTE(name) show(#name, cudaDevAttr##name)

static void show(const char *name, cudaDeviceAttr attribute) {
  int value = -1;
  cudaDeviceGetAttribute(&value, attribute, 0);
  printf("%s (%d) = %d\n", name, attribute, value);
}

int main() {
  ATTRIBUTE(MaxThreadsPerBlock), ATTRIBUTE(MaxBlockDimZ), ATTRIBUTE(MaxGridDimX), ATTRIBUTE(MaxGridDimY);
  ATTRIBUTE(MaxSharedMemoryPerBlock), ATTRIBUTE(TotalConstantMemory), ATTRIBUTE(MaxPitch);
  ATTRIBUTE(ClockRate), ATTRIBUTE(MemoryClockRate), ATTRIBUTE(GlobalMemoryBusWidth), ATTRIBUTE(L2CacheSize);
  ATTRIBUTE(TextureAlignment), ATTRIBUTE(TexturePitchAlignment), ATTRIBUTE(GpuOverlap);
  ATTRIBUTE(KernelExecTimeout), ATTRIBUTE(Integrated), ATTRIBUTE(CanMapHostMemory), ATTRIBUTE(ComputeMode);
  ATTRIBUTE(MaxTexture1DWidth), ATTRIBUTE(MaxTexture2DHeight), ATTRIBUTE(MaxTexture3DDepth);
  ATTRIBUTE(ConcurrentKernels), ATTRIBUTE(EccEnabled), ATTRIBUTE(AsyncEngineCount), ATTRIBUTE(UnifiedAddressing);
  ATTRIBUTE(StreamPrioritiesSupported), ATTRIBUTE(GlobalL1CacheSupported), ATTRIBUTE(LocalL1CacheSupported);
  ATTRIBUTE(MaxRegistersPerMultiprocessor), ATTRIBUTE(ManagedMemory), ATTRIBUTE(IsMultiGpuBoard);
  ATTRIBUTE(SingleToDoublePrecisionPerfRatio), ATTRIBUTE(ConcurrentManagedAccess);
  ATTRIBUTE(ComputePreemptionSupported), ATTRIBUTE(CanUseHostPointerForRegisteredMem);
  ATTRIBUTE(CooperativeLaunch), ATTRIBUTE(MaxSharedMemoryPerBlockOptin), ATTRIBUTE(HostRegisterSupported);
  ATTRIBUTE(MaxBlocksPerMultiprocessor), ATTRIBUTE(MaxPersistingL2CacheSize);
  ATTRIBUTE(ReservedSharedMemoryPerBlock), ATTRIBUTE(MemoryPoolsSupported), ATTRIBUTE(ClusterLaunch);
  int value, count;
  cudaGetDeviceCount(&count);
  cudaDeviceProp properties;
  printf("%s\n", cudaGetErrorName(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, count)));
  printf("%s\n", cudaGetErrorName(cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(0), 0)));
  printf("%s\n", cudaGetErrorName(cudaGetDeviceProperties(&properties, -1)));
  printf("%s\n", cudaGetErrorName(cudaSetDevice(count)));
  cudaGetDeviceProperties(&properties, 0);
  printf("textures %d, %d x %d, %d x %d x %d\n", properties.maxTexture1D, properties.maxTexture2D[0],
         properties.maxTexture2D[1], properties.maxTexture3D[0], properties.maxTexture3D[1], properties.maxTexture3D[2]);
  cudaChooseDevice(&value, &properties);
  printf("chosen %d\n", value);
  printf("%s\n", cudaGetErrorName(cudaDeviceCanAccessPeer(&value, 0, 0)));
  printf("own peer %d\n", value);
}
