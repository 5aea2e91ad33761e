// Many threads add to the same few counters.
// atomicAdd makes them take turns. Try
// bins[bin]++ instead, and watch votes vanish.
#include <cstdio>
#define N 128
#define BINS 8

__global__ void count(int *data, int *bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int bin = data[i] % BINS;
  atomicAdd(&bins[bin], 1);
}

int main() {
  int *data, *bins;
  cudaMallocManaged(&data, N * sizeof(int));
  cudaMallocManaged(&bins, BINS * sizeof(int));
  for (int i = 0; i < N; i++)
    data[i] = i * i % 101;
  cudaMemset(bins, 0, BINS * sizeof(int));

  count<<<N / 64, 64>>>(data, bins);
  cudaDeviceSynchronize();

  for (int b = 0; b < BINS; b++)
    printf("bin %d: %d\n", b, bins[b]);
  cudaFree(data);
  cudaFree(bins);
}
