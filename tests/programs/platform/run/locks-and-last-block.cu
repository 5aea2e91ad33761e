// A lock contended within a warp, a ticket lock between blocks, and the last block adding the partial sums.
#include <cassert>
#include <cstdio>

__device__ int lock, guarded;
__device__ unsigned nextTicket, serving, finished;
__device__ long long product = 1;
__device__ float partial[4], total;

__global__ void __launch_bounds__(64, 2) contend(const float *__restrict__ in) {
  __shared__ bool last;
  if (threadIdx.x % 8 == 0) {
    while (atomicCAS(&lock, 0, 1)) __nanosleep(20);
    __threadfence();
    guarded += threadIdx.x + blockIdx.x;
    __threadfence();
    atomicExch(&lock, 0);
  }
  if (threadIdx.x == 0) {
    unsigned ticket = atomicAdd(&nextTicket, 1);
    while (atomicAdd(&serving, 0) != ticket) {}
    __threadfence();
    product *= blockIdx.x + 11;
    __threadfence();
    atomicAdd(&serving, 1);
    float sum = 0;
#pragma unroll 4
    for (int i = 0; i < 8; i++) sum += in[blockIdx.x * 8 + i];
    partial[blockIdx.x] = sum;
    __threadfence();
    last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (last && threadIdx.x < 4) {
    assert(atomicAdd(&finished, 0) == 0);
    atomicAdd(&total, ((volatile float *)partial)[threadIdx.x]);
  }
}

__global__ void report() { printf("%d %lld %u %g\n", guarded, product, serving, total); }

int main() {
  float host[32], *in;
  for (int i = 0; i < 32; i++) host[i] = i * 0.5f;
  cudaMalloc(&in, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  for (int round = 0; round < 2; round++) {
    contend<<<4, 64>>>(in);
    report<<<1, 1>>>();
  }
  cudaFree(in);
}
