// Kernels launch themselves down a tree, keep their nodes on the device heap, and free them in a tail launch.
// nvcc: -rdc=true
#include <cstdio>

struct Range {
  int first, last;
};
__device__ int sumAtDepth[4], leaves;

__global__ void release(Range *ranges) { free(ranges); }

__global__ void split(const Range *ranges, int depth) {
  Range range = ranges[threadIdx.x];
  atomicAdd(&sumAtDepth[depth], range.first * range.last);
  if (depth == 3 || range.last - range.first < 4) {
    atomicAdd(&leaves, 1);
    return;
  }
  Range *parts = static_cast<Range *>(malloc(2 * sizeof(Range)));
  int cut = range.first + (range.last - range.first) / 3;
  parts[0] = {range.first, cut};
  parts[1] = {cut, range.last};
  split<<<1, 2>>>(parts, depth + 1);
  release<<<1, 1, 0, cudaStreamTailLaunch>>>(parts);
}

int main() {
  cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 4096);
  Range whole{1, 28}, *root;
  cudaMalloc(&root, sizeof whole);
  cudaMemcpy(root, &whole, sizeof whole, cudaMemcpyHostToDevice);
  split<<<1, 1>>>(root, 0);
  int sums[4], count;
  cudaMemcpyFromSymbol(sums, sumAtDepth, sizeof sums);
  cudaMemcpyFromSymbol(&count, leaves, sizeof count);
  printf("%d %d %d %d, %d leaves, %s\n", sums[0], sums[1], sums[2], sums[3], count, cudaGetErrorName(cudaGetLastError()));
  cudaFree(root);
}
