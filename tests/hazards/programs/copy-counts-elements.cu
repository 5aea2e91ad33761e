// cudaMemcpy is given a count where it wants bytes, so three quarters of the input is missing.
#include <cstdio>
__global__ void square(const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]; // hazard: uninitialized-read
}
int main() {
  float h[64], *in, *out;
  for (int i = 0; i < 64; i++) h[i] = i;
  cudaMalloc(&in, sizeof h), cudaMalloc(&out, sizeof h);
  cudaMemcpy(in, h, 64, cudaMemcpyHostToDevice);
  square<<<1, 64>>>(in, out);
  cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
  printf("%g\n", h[63]);
  cudaFree(in), cudaFree(out);
}
