// A histogram counts into shared bins that nothing cleared.
#include <cstdio>
__global__ void histogram(int *bins) {
  __shared__ int local[8];
  atomicAdd(&local[threadIdx.x % 7], 1); // hazard: uninitialized-read
  __syncthreads();
  if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}
int main() {
  int h[8], *bins;
  cudaMalloc(&bins, sizeof h);
  cudaMemset(bins, 0, sizeof h);
  histogram<<<2, 64>>>(bins);
  cudaMemcpy(h, bins, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d\n", h[7]);
  cudaFree(bins);
}
