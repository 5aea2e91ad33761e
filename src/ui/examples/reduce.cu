// Each block sums its slice as a tree: in every
// round, half as many threads add a pair.
#include <cstdio>
#define B 64
#define BLOCKS 12

__global__ void reduce(int *in, int *total) {
  __shared__ int s[B];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * B + t];
  __syncthreads();
  for (int d = B / 2; d > 0; d /= 2) {
    if (t < d)
      s[t] += s[t + d];
    __syncthreads(); // finish this round first
  }
  if (t == 0)
    atomicAdd(total, s[0]);
}

int main() {
  int *in, *total, n = BLOCKS * B;
  cudaMallocManaged(&in, n * sizeof(int));
  cudaMallocManaged(&total, sizeof(int));
  for (int i = 0; i < n; i++)
    in[i] = i % 7;
  *total = 0;

  reduce<<<BLOCKS, B>>>(in, total);
  cudaDeviceSynchronize();

  printf("sum = %d\n", *total);
  cudaFree(in);
  cudaFree(total);
}
