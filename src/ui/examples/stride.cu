// Memory is fetched in 32-byte sectors, used or
// not. Try a STRIDE of 1, 4 and 8.
#include <cstdio>
#define N 128
#define STRIDE 2

__global__ void pick(float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = in[i * STRIDE];
  out[i] = v;
}

int main() {
  float h_in[N * STRIDE], h_out[N];
  for (int k = 0; k < N * STRIDE; k++)
    h_in[k] = 100 + k;

  float *d_in, *d_out;
  cudaMalloc(&d_in, sizeof h_in);
  cudaMalloc(&d_out, sizeof h_out);
  cudaMemcpy(d_in, h_in, sizeof h_in,
             cudaMemcpyHostToDevice);
  pick<<<N / 64, 64>>>(d_in, d_out);
  cudaMemcpy(h_out, d_out, sizeof h_out,
             cudaMemcpyDeviceToHost);
  printf("h_out[101] = %g\n", h_out[101]);

  cudaFree(d_in);
  cudaFree(d_out);
}
