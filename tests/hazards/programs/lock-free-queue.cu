// Correct: producers claim slots and publish each with its own flag, while consumers drain them.
#include <cstdio>
__device__ int items[128], head, tail, sum;
__device__ volatile int ready[128];
__global__ void pipeline() {
  if (blockIdx.x % 2 == 0) {
    int slot = atomicAdd(&tail, 1);
    items[slot] = threadIdx.x;
    __threadfence();
    ready[slot] = 1;
  } else {
    int slot = atomicAdd(&head, 1);
    while (!ready[slot]) {}
    __threadfence();
    atomicAdd(&sum, items[slot]);
  }
}
int main() {
  int h;
  pipeline<<<4, 64>>>();
  cudaMemcpyFromSymbol(&h, sum, sizeof h);
  printf("%d\n", h);
}
