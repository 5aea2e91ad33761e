// A struct is copied to the device, but the array that it points to is not.
#include <cstdio>
#include <cstdlib>
struct Matrix { int n; float *values; };
__global__ void scale(Matrix *m) {
  m->values[threadIdx.x] *= 2; // hazard: host-pointer-on-device
}
int main() {
  Matrix h = {32, (float *)calloc(32, sizeof(float))}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  scale<<<1, 32>>>(d);
  cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%g\n", h.values[0]);
  cudaFree(d), free(h.values);
}
