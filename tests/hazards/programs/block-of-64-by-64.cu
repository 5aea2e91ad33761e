// A block of 4,096 threads is refused, and the program prints what was never computed.
#include <cstdio>
__global__ void fill(int *a) { a[threadIdx.y * 64 + threadIdx.x] = 1; }
int main() {
  int h[4096], *d, total = 0;
  cudaMalloc(&d, sizeof h);
  fill<<<1, dim3(64, 64)>>>(d); // hazard: api-error
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int value : h) total += value;
  printf("%d\n", total);
  cudaFree(d);
}
