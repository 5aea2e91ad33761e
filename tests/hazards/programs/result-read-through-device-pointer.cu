// A kernel's results are read through the device pointer, twice.
#include <cstdio>
__global__ void fill(int *a) { a[threadIdx.x] = 1; }
int main() {
  int *d;
  cudaMalloc(&d, 32 * sizeof(int));
  fill<<<1, 32>>>(d);
  cudaDeviceSynchronize();
  printf("%d\n", d[0]); // hazard: device-pointer-on-host
  printf("%d\n", d[1]);
  cudaFree(d);
}
