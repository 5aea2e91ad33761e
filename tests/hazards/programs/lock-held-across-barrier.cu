// A thread keeps a lock at a barrier that the others cannot reach without it.
#include <cstdio>
__device__ int lock, counter;
__global__ void count() {
  while (atomicCAS(&lock, 0, 1) != 0) {} // hazard: deadlock
  counter++;
  __syncthreads();
  atomicExch(&lock, 0);
}
int main() {
  count<<<1, 64>>>();
  cudaDeviceSynchronize();
}
