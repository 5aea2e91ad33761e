// Child grids in named and fire-and-forget streams, with a tail launch that sees all their results.
// nvcc: -rdc=true
#include <cstdio>

__global__ void fill(int *values, int base) { values[threadIdx.x] = base + threadIdx.x; }
__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

__global__ void summarise(const int *values, int count) {
  for (int i = 0; i < count; i++) printf("%d%c", values[i], i % 8 == 7 ? '\n' : ' ');
}

__global__ void parent(int *values, int *codes) {
  cudaStream_t first, second;
  cudaEvent_t filled;
  codes[0] = cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&filled, cudaEventDisableTiming);
  fill<<<1, 8, 0, first>>>(values, 10);
  cudaEventRecord(filled, first);
  cudaStreamWaitEvent(second, filled, 0);
  twice<<<1, 8, 0, second>>>(values);
  cudaMemcpyAsync(values + 16, values, 8 * sizeof(int), cudaMemcpyDeviceToDevice, second);
  fill<<<1, 8, 0, cudaStreamFireAndForget>>>(values + 8, 500);
  codes[1] = cudaGetLastError();
  summarise<<<1, 1, 0, cudaStreamTailLaunch>>>(values, 24);
  cudaEventDestroy(filled);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

int main() {
  int *values, *codes, host[2];
  cudaMalloc(&values, 24 * sizeof(int));
  cudaMalloc(&codes, sizeof host);
  parent<<<1, 1>>>(values, codes);
  cudaError_t finished = cudaDeviceSynchronize();
  printf("%s\n", cudaGetErrorName(finished));
  cudaMemcpy(host, codes, sizeof host, cudaMemcpyDeviceToHost);
  for (int code : host) printf("%s\n", cudaGetErrorName(static_cast<cudaError_t>(code)));
  cudaFree(values);
  cudaFree(codes);
}
