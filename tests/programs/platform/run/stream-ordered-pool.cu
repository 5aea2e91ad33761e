// Stream-ordered allocations cross streams through events, and the pool counts what is in use.
#include <cstdint>
#include <cstdio>

__global__ void cubes(int *values) { values[threadIdx.x] = threadIdx.x * threadIdx.x * threadIdx.x; }
__global__ void differences(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x + 1] - in[threadIdx.x]; }

static void show(cudaMemPool_t pool, const char *name, cudaMemPoolAttr attribute) {
  uint64_t value;
  cudaMemPoolGetAttribute(pool, attribute, &value);
  printf("%s %llu\n", name, (unsigned long long)value);
}

int main() {
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  show(pool, "threshold", cudaMemPoolAttrReleaseThreshold);
  uint64_t keep = UINT64_MAX;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep);
  show(pool, "threshold", cudaMemPoolAttrReleaseThreshold);
  cudaStream_t first, second;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEvent_t ready;
  cudaEventCreate(&ready);
  int *a, *b, host[8];
  cudaMallocAsync(&a, 1024, first);
  cubes<<<1, 9, 0, first>>>(a);
  cudaEventRecord(ready, first);
  cudaMallocFromPoolAsync(&b, 2048, pool, second);
  show(pool, "in use", cudaMemPoolAttrUsedMemCurrent);
  cudaStreamWaitEvent(second, ready);
  differences<<<1, 8, 0, second>>>(a, b);
  cudaFreeAsync(a, second);
  cudaMemcpyAsync(host, b, sizeof host, cudaMemcpyDeviceToHost, second);
  cudaStreamSynchronize(second);
  for (int value : host) printf("%d ", value);
  printf("\nplain free: %s\n", cudaGetErrorName(cudaFree(b)));
  cudaDeviceSynchronize();
  show(pool, "in use", cudaMemPoolAttrUsedMemCurrent);
  show(pool, "most in use", cudaMemPoolAttrUsedMemHigh);
  printf("trim: %s\n", cudaGetErrorName(cudaMemPoolTrimTo(pool, 0)));
  cudaEventDestroy(ready);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}
