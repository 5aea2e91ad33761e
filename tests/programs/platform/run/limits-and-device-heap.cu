// Limits read back as set, and the device heap keeps a list alive between kernels.
#include <cstdio>

struct Node {
  int value;
  Node *next;
};
__device__ Node *heads[8];

__global__ void build() {
  for (int i = 0; i <= threadIdx.x; i++) heads[threadIdx.x] = new Node{i * i, heads[threadIdx.x]};
}

__global__ void drain(int *sums) {
  int sum = 0;
  for (Node *node = heads[threadIdx.x], *next; node; node = next) {
    sum += node->value;
    next = node->next;
    delete node;
  }
  sums[threadIdx.x] = sum;
  if (threadIdx.x == 0) {
    void *huge = malloc(1 << 30);
    sums[8] = huge == nullptr;
    free(huge);
  }
}

static void show(const char *name, cudaLimit limit) {
  size_t value = 0;
  cudaError_t error = cudaDeviceGetLimit(&value, limit);
  printf("%s: %zu (%s)\n", name, value, cudaGetErrorName(error));
}

int main() {
  show("stack", cudaLimitStackSize);
  show("printf", cudaLimitPrintfFifoSize);
  show("heap", cudaLimitMallocHeapSize);
  show("pending launches", cudaLimitDevRuntimePendingLaunchCount);
  show("sync depth", cudaLimitDevRuntimeSyncDepth);
  show("L2 fetch", cudaLimitMaxL2FetchGranularity);
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
  cudaDeviceSetLimit(cudaLimitStackSize, 2001);
  show("heap", cudaLimitMallocHeapSize);
  show("stack", cudaLimitStackSize);
  int *sums, host[9];
  cudaMalloc(&sums, sizeof host);
  build<<<1, 8>>>();
  drain<<<1, 8>>>(sums);
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host) printf("%d ", value);
  printf("\nresize after use: %s\n", cudaGetErrorName(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20)));
  cudaFree(sums);
}
