// A stencil loads its tile but not the halo.
#include <cstdio>
__device__ float in[66], out[64];
__global__ void smooth() {
  __shared__ float s[66];
  int t = threadIdx.x + 1;
  s[t] = in[t];
  __syncthreads();
  float sum = s[t - 1] + s[t]; // hazard: uninitialized-read
  sum += s[t + 1]; // hazard: uninitialized-read
  out[t - 1] = sum / 3;
}
int main() {
  smooth<<<1, 64>>>();
  cudaDeviceSynchronize();
}
