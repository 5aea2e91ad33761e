// A device report, followed by an occupancy-driven launch through cudaLaunchKernel.
#include <iostream>
#include <iomanip>
#include <cuda_runtime_api.h>
#include <cuda_profiler_api.h>
#include <device_functions.h>
#include <device_atomic_functions.h>
#include <sm_20_atomic_functions.h>
#include <vector_types.h>
#include <driver_types.h>
#define SHOW(f) std::cout << std::setw(30) << std::left << #f << p.f << std::endl
__host__ __device__ const char *side() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
    return "device";
#else
    return "host";
#endif
}
__device__ float atomicMaxFloat(float *a, float v) { int *p = (int *)a, old = atomicAdd(p, 0), seen; do { seen = old; old = atomicCAS(p, seen, __float_as_int(fmaxf(v, __int_as_float(seen)))); } while (seen != old); return __int_as_float(old); }
__global__ void top(float *best, int n) { int i = __umul24(blockIdx.x, blockDim.x) + threadIdx.x; if (i < n) atomicMaxFloat(best, __fdividef(i * 7 % 23, 4)); if (i == 0) printf("%s %d\n", side(), __CUDACC_VER_MAJOR__); }
int main() {
    cudaDeviceProp p{}; int dev = -1; cudaGetDevice(&dev); cudaGetDeviceProperties(&p, dev);
    SHOW(major); SHOW(sharedMemPerBlock); SHOW(maxThreadsDim[2]); SHOW(regsPerMultiprocessor); SHOW(memoryBusWidth); SHOW(maxBlocksPerMultiProcessor); SHOW(textureAlignment); SHOW(maxTexture2D[1]); SHOW(sharedMemPerBlockOptin); SHOW(integrated);
    float *d, h; cudaMalloc(&d, 4); cudaMemset(d, 0, 4); int n = 40; void *args[] = {&d, &n};
    cudaFuncAttributes fa; cudaFuncGetAttributes(&fa, top);
    cudaProfilerStart();
    std::cout << side() << fa.maxThreadsPerBlock << std::endl;
    cudaError status = cudaLaunchKernel((void *)top, 2, 32, args);
    cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
    std::cout << status << " " << h << " " << cudaGetErrorString(cudaSetDevice(9)) << std::endl; cudaGetLastError();
    cudaFree(d);
}
