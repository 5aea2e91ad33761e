// A class that frees in its destructor is copied, so its memory goes early and is freed again.
#include <cstdio>
struct Buffer {
  int *data;
  Buffer() { cudaMalloc(&data, 32 * sizeof(int)); }
  ~Buffer() { cudaFree(data); }
};
__global__ void fill(int *a) { a[threadIdx.x] = 1; }
void prepare(Buffer buffer) { fill<<<1, 32>>>(buffer.data); }
int main() {
  Buffer buffer;
  prepare(buffer);
  int h[32];
  cudaMemcpy(h, buffer.data, sizeof h, cudaMemcpyDeviceToHost); // hazard: use-after-free
  printf("%d\n", h[0]);
}
