// Uses what could differ between browsers: maths, random numbers, the order of warps, and the clock.
#include <cstdio>

__global__ void gather(float *sum, int *order, float x) {
  __shared__ float part[64];
  part[threadIdx.x] = sinf(x * threadIdx.x) + powf(x, 0.3f);
  __syncthreads();
  float value = part[63 - threadIdx.x];
  if (threadIdx.x % 2) value = expf(value);
  atomicAdd(sum, __shfl_xor_sync(~0u, value, 1));
  atomicExch(order, blockIdx.x * 64 + threadIdx.x);
}

int main() {
  float *sum;
  int *order;
  cudaMallocManaged(&sum, sizeof *sum);
  cudaMallocManaged(&order, sizeof *order);
  *sum = *order = 0;
  gather<<<2, 64>>>(sum, order, rand() % 100 / 7.f);
  cudaDeviceSynchronize();
  printf("sum %a, last %d, %.17g at %ld\n", *sum, *order, tan(1e5 + *sum), (long)clock());
  cudaFree(sum);
  cudaFree(order);
}
