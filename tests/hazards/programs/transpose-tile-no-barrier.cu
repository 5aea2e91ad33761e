// A tiled transpose reads its tile before it is whole.
#include <cstdio>
__global__ void transpose(const float *in, float *out, int n) {
  __shared__ float tile[16][17];
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  tile[threadIdx.y][threadIdx.x] = in[y * n + x]; // hazard: shared-race
  x = blockIdx.y * 16 + threadIdx.x, y = blockIdx.x * 16 + threadIdx.y;
  out[y * n + x] = tile[threadIdx.x][threadIdx.y]; // hazard: shared-race
}
int main() {
  float h[1024], *in, *out;
  for (int i = 0; i < 1024; i++) h[i] = i;
  cudaMalloc(&in, sizeof h), cudaMalloc(&out, sizeof h);
  cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice);
  transpose<<<dim3(2, 2), dim3(16, 16)>>>(in, out, 32);
  cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
  printf("%g %g\n", h[1], h[32]);
  cudaFree(in), cudaFree(out);
}
