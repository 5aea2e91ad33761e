// Refused copies, sets and launches each give their own code, and leave the context usable.
#include <cstdio>
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))
#define LAUNCH(...) mark<<<__VA_ARGS__>>>(device), printf("<<<%s>>>: %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError()))

__global__ void mark(int *count) { atomicAdd(count, 1); }
void notAKernel() {}

int main() {
  int *device, host[4] = {}, *none = host;
  size_t pitch;
  cudaMalloc(&device, sizeof host);
  SHOW(cudaMemcpy(device, host, sizeof host, cudaMemcpyDefault));
  SHOW(cudaMemcpy(device, host, sizeof host, static_cast<cudaMemcpyKind>(7)));
  SHOW(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(nullptr, 0, 4));
  SHOW(cudaMemset(nullptr, 0, 0));
  SHOW(cudaMalloc((void **)nullptr, 4));
  SHOW(cudaMalloc(&none, 0));
  printf("empty allocation is null: %d\n", none == nullptr);
  SHOW(cudaMallocPitch(&none, &pitch, 1ull << 30, 1 << 20));
  SHOW(cudaHostAlloc(&none, 16, 0x100));
  SHOW(cudaSetDeviceFlags(0xffff));
  SHOW(cudaStreamDestroy(0));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaEventDestroy(nullptr));
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaDeviceSetLimit(static_cast<cudaLimit>(99), 1));
  SHOW(cudaLaunchKernel((void *)notAKernel, 1, 1, nullptr, 0, 0));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  LAUNCH(dim3(1, 65536), 1);
  LAUNCH(1, dim3(1, 1, 65));
  LAUNCH(1, dim3(32, 33));
  LAUNCH(1, 0);
  LAUNCH(-1, 1);
  LAUNCH(1, 1, 49153);
  LAUNCH(2, dim3(1, 1, 64), 49152);
  SHOW(cudaMemcpyPeer(host, 0, device, 3, 4));
  SHOW(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
  printf("count %d\n", host[0]);
  cudaFree(device);
}
