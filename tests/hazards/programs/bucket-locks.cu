// Correct: a table with a lock for each bucket, taken by whole warps at once.
#include <cstdio>
__device__ int locks[50], counts[50];
__global__ void insert() {
  for (int round = 0; round < 3; round++) {
    int bucket = (threadIdx.x * 7 + blockIdx.x + round * 13) % 50;
    for (bool done = false; !done;) {
      if (atomicCAS(&locks[bucket], 0, 1) == 0) {
        __threadfence();
        counts[bucket]++;
        __threadfence();
        atomicExch(&locks[bucket], 0);
        done = true;
      }
    }
  }
}
int main() {
  int h[50], total = 0;
  insert<<<3, 64>>>();
  cudaMemcpyFromSymbol(h, counts, sizeof h);
  for (int count : h) total += count;
  printf("%d\n", total);
}
