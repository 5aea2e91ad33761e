// Copy in, one thread per element, copy out.
#include <cstdio>
#define N 100

__global__ void add(int *a, int *b, int *c) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N) // 128 threads, so 28 are spare
    c[i] = a[i] + b[i];
}

int main() {
  int a[N], b[N], c[N];
  for (int i = 0; i < N; i++) {
    a[i] = i;
    b[i] = 100 * i;
  }

  // The GPU has its own memory.
  int *d_a, *d_b, *d_c;
  cudaMalloc(&d_a, sizeof a);
  cudaMalloc(&d_b, sizeof b);
  cudaMalloc(&d_c, sizeof c);
  cudaMemcpy(d_a, a, sizeof a,
             cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, sizeof b,
             cudaMemcpyHostToDevice);

  // Round up, so that every element is covered.
  int blocks = (N + 63) / 64;
  add<<<blocks, 64>>>(d_a, d_b, d_c);

  // This copy waits for the kernel to finish.
  cudaMemcpy(c, d_c, sizeof c,
             cudaMemcpyDeviceToHost);
  printf("%d + %d = %d\n", a[42], b[42], c[42]);

  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
}
