// The host waits for one stream and reads the results of another.
#include <cstdio>
__global__ void fill(int *a, int *b) { a[threadIdx.x] = b[threadIdx.x] = 1; }
int main() {
  int *a, *b;
  cudaStream_t first, second;
  cudaMallocManaged(&a, 32 * sizeof(int));
  cudaMallocManaged(&b, 32 * sizeof(int));
  cudaStreamCreate(&first), cudaStreamCreate(&second);
  fill<<<1, 32, 0, second>>>(a, b);
  cudaStreamSynchronize(first);
  printf("%d\n", a[0]); // hazard: missing-sync
  printf("%d\n", b[0]);
  cudaFree(a), cudaFree(b);
}
