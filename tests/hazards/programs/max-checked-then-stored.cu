// Threads compare with the best so far and then store, which is two steps.
#include <cstdio>
__global__ void maximum(const int *a, int *best) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (a[i] > *best) { // hazard: global-race
    *best = a[i]; // hazard: global-race
  }
}
int main() {
  int *a, *best;
  cudaMallocManaged(&a, 128 * sizeof(int));
  cudaMallocManaged(&best, sizeof(int));
  for (int i = 0; i < 128; i++) a[i] = i * 37 % 101;
  *best = -1;
  maximum<<<2, 64>>>(a, best);
  cudaDeviceSynchronize();
  printf("%d\n", *best);
  cudaFree(a), cudaFree(best);
}
