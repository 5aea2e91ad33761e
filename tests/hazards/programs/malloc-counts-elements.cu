// cudaMalloc is given a count where it wants bytes, so the copies and the kernel all overrun.
#include <cstdio>
__global__ void twice(int *a, int n) {
  int i = threadIdx.x;
  if (i < n) a[i] *= 2;
}
int main() {
  int h[64], *d;
  for (int i = 0; i < 64; i++) h[i] = i;
  cudaMalloc(&d, 64);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice); // hazard: api-error
  twice<<<1, 64>>>(d, 64);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d\n", h[63]);
  cudaFree(d);
}
