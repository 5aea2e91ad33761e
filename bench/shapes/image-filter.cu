// A 7x7 blur of a 2048x2048 image of bytes, with clamped edges, in managed memory.
#include <cstdio>
#include <cstdlib>

#ifndef __CUDACC__
#include <algorithm>
#define __device__
#define __constant__
using std::max;
using std::min;
#endif

const int N = 2048, RADIUS = 3;
__constant__ int weights[] = {1, 6, 15, 20, 15, 6, 1};

__device__ unsigned char blurAt(const unsigned char *in, int x, int y) {
  int sum = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++)
    for (int dx = -RADIUS; dx <= RADIUS; dx++) {
      int row = min(max(y + dy, 0), N - 1), column = min(max(x + dx, 0), N - 1);
      sum += in[row * N + column] * weights[dy + RADIUS] * weights[dx + RADIUS];
    }
  return sum / 4096;
}

#ifdef __CUDACC__
__global__ void blur(const unsigned char *in, unsigned char *out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * N + x] = blurAt(in, x, y);
}

unsigned char *allocate() {
  unsigned char *image;
  cudaMallocManaged(&image, N * N);
  return image;
}

void compute(const unsigned char *in, unsigned char *out) {
  blur<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(in, out);
  cudaDeviceSynchronize();
}
#define release cudaFree
#else
unsigned char *allocate() { return (unsigned char *)malloc(N * N); }

void compute(const unsigned char *in, unsigned char *out) {
  for (int i = 0; i < N * N; i++) out[i] = blurAt(in, i % N, i / N);
}
#define release free
#endif

int main() {
  unsigned char *in = allocate(), *out = allocate();
  for (int i = 0; i < N * N; i++) in[i] = rand();
  compute(in, out);
  long long sum = 0;
  for (int i = 0; i < N * N; i++) sum += out[i] * (i % 5);
  printf("checksum %lld\n", sum);
  release(in);
  release(out);
}
