// Threads loop different numbers of times round a barrier.
#include <cstdio>
__device__ int out[64];
__global__ void stride(int n) {
  __shared__ int s[64];
  s[threadIdx.x] = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    s[threadIdx.x] += i;
    __syncthreads(); // hazard: divergent-barrier
  }
  __syncthreads(); // hazard: divergent-barrier
  out[threadIdx.x] = s[63 - threadIdx.x];
}
int main() {
  stride<<<1, 64>>>(100);
  cudaDeviceSynchronize();
}
