// Each round allocates again, and only the last allocation is freed.
#include <cstdio>
__global__ void fill(int *a) { a[threadIdx.x] = 1; }
int main() {
  int *d;
  for (int round = 0; round < 4; round++) {
    cudaMalloc(&d, 32 * sizeof(int)); // hazard: leak
    fill<<<1, 32>>>(d);
  }
  cudaFree(d);
}
