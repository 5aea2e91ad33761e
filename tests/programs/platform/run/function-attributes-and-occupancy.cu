// Function attributes, launch bounds and the occupancy calls, where shared memory is the limit.
#include <cstdio>

template <int Words> __global__ void __launch_bounds__(256) mirror(int *out) {
  __shared__ int tile[Words];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

__global__ void fill(int *out) { out[threadIdx.x] = 1; }

template <class Kernel> void describe(const char *name, Kernel kernel) {
  cudaFuncAttributes a;
  cudaFuncGetAttributes(&a, kernel);
  printf("%s: shared %zu, threads %d, dynamic %d, ptx %d, binary %d, carveout %d\n", name, a.sharedSizeBytes,
         a.maxThreadsPerBlock, a.maxDynamicSharedSizeBytes, a.ptxVersion, a.binaryVersion, a.preferredShmemCarveout);
  for (int dynamic : {0, 10000, 40000, 60000}) {
    int blocks = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, kernel, 96, dynamic, cudaOccupancyDefault);
    printf("  %d bytes: %d blocks\n", dynamic, blocks);
  }
  int grid, block;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, kernel);
  printf("  best %d x %d\n", grid, block);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, kernel, 0, 200);
  printf("  capped %d x %d\n", grid, block);
  cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, kernel, [](int size) { return size * 128; });
  printf("  variable %d x %d\n", grid, block);
}

int main() {
  describe("small", mirror<256>);
  describe("large", mirror<5000>);
  describe("plain", fill);
  cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
  describe("opted in", fill);
  printf("%s\n", cudaGetErrorName(cudaFuncSetAttribute(mirror<5000>, cudaFuncAttributeMaxDynamicSharedMemorySize, 220000)));
  printf("%s\n", cudaGetErrorName(cudaFuncSetAttribute(fill, cudaFuncAttributePreferredSharedMemoryCarveout, 101)));
  printf("%s\n", cudaGetErrorName(cudaFuncSetCacheConfig(fill, cudaFuncCachePreferShared)));
  cudaGetLastError();
  int *out, first;
  cudaMalloc(&out, 512 * sizeof(int));
  mirror<256><<<1, 257>>>(out);
  printf("past the bounds: %s\n", cudaGetErrorName(cudaGetLastError()));
  mirror<256><<<1, 200>>>(out);
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("first %d\n", first);
  cudaFree(out);
}
