// Shared memory has 32 banks, and a bank serves
// one word at a time. A column of this tile is
// in only 2 banks. Set PAD to 2 to spread it.
#include <cstdio>
#define N 16
#define PAD 0

__global__ void transpose(int *in, int *out) {
  __shared__ int tile[N][N + PAD];
  int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = in[y * N + x];
  __syncthreads(); // until the tile is full
  out[y * N + x] = tile[x][y];
}

int main() {
  int *in, *out;
  cudaMallocManaged(&in, N * N * sizeof(int));
  cudaMallocManaged(&out, N * N * sizeof(int));
  for (int i = 0; i < N * N; i++)
    in[i] = i;

  transpose<<<1, dim3(N, N)>>>(in, out);
  cudaDeviceSynchronize();

  printf("row 0 starts %d %d %d\n",
         out[0], out[1], out[2]);
  cudaFree(in);
  cudaFree(out);
}
