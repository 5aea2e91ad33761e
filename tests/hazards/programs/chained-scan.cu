// Correct: each block waits for the one before it, then reads the results of all earlier ones.
#include <cstdio>
__device__ int totals[48], done[48], sums[48];
__global__ void scan() {
  int b = blockIdx.x;
  if (threadIdx.x == 0 && b > 0)
    while (atomicAdd(&done[b - 1], 0) == 0) {}
  __syncthreads();
  if (threadIdx.x < b) atomicAdd(&sums[b], totals[threadIdx.x]);
  if (threadIdx.x == 40) totals[b] = b;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) atomicExch(&done[b], 1);
}
int main() {
  int h[48];
  scan<<<48, 64>>>();
  cudaMemcpyFromSymbol(h, sums, sizeof h);
  printf("%d\n", h[47]);
}
