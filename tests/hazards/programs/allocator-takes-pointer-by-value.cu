// A helper allocates into its own copy of the pointer, so the kernel gets null.
#include <cstdio>
void allocate(float *p, int n) { cudaMalloc(&p, n * sizeof(float)); }
__global__ void fill(float *a) { a[threadIdx.x] = 1; } // hazard: out-of-bounds
int main() {
  float *d = nullptr, h[32];
  allocate(d, 32);
  fill<<<1, 32>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%g\n", h[0]);
  cudaFree(d);
}
