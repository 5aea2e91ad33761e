// The launch gives an extern shared array no room.
#include <cstdio>
__global__ void reverse(int *a) {
  extern __shared__ int s[];
  s[threadIdx.x] = a[threadIdx.x]; // hazard: out-of-bounds
  __syncthreads();
  a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
int main() {
  int *a;
  cudaMallocManaged(&a, 64 * sizeof(int));
  for (int i = 0; i < 64; i++) a[i] = i;
  reverse<<<1, 64>>>(a);
  cudaDeviceSynchronize();
  printf("%d\n", a[0]);
  cudaFree(a);
}
