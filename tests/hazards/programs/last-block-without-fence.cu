// The last block adds up partial sums that no fence has published.
#include <cstdio>
__device__ unsigned arrived;
__global__ void total(int *partial, int *result) {
  __shared__ int s[64];
  __shared__ bool last;
  s[threadIdx.x] = threadIdx.x + blockIdx.x;
  __syncthreads();
  for (int d = 32; d > 0; d /= 2) {
    if (threadIdx.x < d) s[threadIdx.x] += s[threadIdx.x + d];
    __syncthreads();
  }
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = s[0];
    last = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (!last) return;
  if (threadIdx.x < gridDim.x) atomicAdd(result, partial[threadIdx.x]); // hazard: global-race
  if (threadIdx.x == 0) arrived = 0;
}
int main() {
  int *partial, *result;
  cudaMalloc(&partial, 8 * sizeof(int));
  cudaMallocManaged(&result, sizeof(int));
  *result = 0;
  for (int round = 0; round < 2; round++) total<<<8, 64>>>(partial, result);
  cudaDeviceSynchronize();
  printf("%d\n", *result);
  cudaFree(partial), cudaFree(result);
}
