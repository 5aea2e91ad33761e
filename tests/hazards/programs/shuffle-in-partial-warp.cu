// A full-mask reduction in a block of 20 threads takes values from lanes that do not exist.
#include <cstdio>
__device__ int result;
__global__ void sum() {
  int value = threadIdx.x;
  for (int d = 16; d > 0; d /= 2) value += __shfl_down_sync(~0u, value, d); // hazard: bad-warp-mask
  if (threadIdx.x == 0) result = value;
}
int main() {
  sum<<<1, 20>>>();
  cudaDeviceSynchronize();
}
