// The last block runs past the end of two arrays, for want of one guard.
#include <cstdio>
__global__ void saxpy(float a, const float *x, const float *y, float *z) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float left = x[i]; // hazard: out-of-bounds
  float right = y[i];
  z[i] = a * left + right;
}
int main() {
  const int n = 1000;
  float *x, *y, *z;
  cudaMallocManaged(&x, n * sizeof(float));
  cudaMallocManaged(&y, n * sizeof(float));
  cudaMallocManaged(&z, n * sizeof(float));
  for (int i = 0; i < n; i++) x[i] = y[i] = i;
  saxpy<<<(n + 255) / 256, 256>>>(2, x, y, z);
  cudaDeviceSynchronize();
  printf("%g\n", z[n - 1]);
  cudaFree(x), cudaFree(y), cudaFree(z);
}
