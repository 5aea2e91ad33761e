// Launches by configuration struct and by argument array, then a reset that restores variables and limits.
#include <cstdio>

__device__ int counter = 5;
struct Options {
  char digits[3];
  double scale;
};

template <class T> __global__ void accumulate(Options options, T extra) {
  extern __shared__ int slots[];
  slots[threadIdx.x] = options.digits[threadIdx.x] * options.scale + extra;
  __syncthreads();
  atomicAdd(&counter, slots[2 - threadIdx.x]);
}

static void show(const char *when) {
  int value;
  size_t stack;
  unsigned flags;
  cudaMemcpyFromSymbol(&value, counter, sizeof value);
  cudaDeviceGetLimit(&stack, cudaLimitStackSize);
  cudaGetDeviceFlags(&flags);
  printf("%s: counter %d, stack %zu, schedule %u\n", when, value, stack, flags & cudaDeviceScheduleMask);
}

int main() {
  cudaSetDeviceFlags(cudaDeviceScheduleYield);
  cudaDeviceSetLimit(cudaLimitStackSize, 4096);
  Options options{{1, 2, 3}, 10};
  cudaLaunchConfig_t config = {};
  config.gridDim = 2;
  config.blockDim = 3;
  config.dynamicSmemBytes = 3 * sizeof(int);
  printf("%s\n", cudaGetErrorName(cudaLaunchKernelEx(&config, accumulate<long>, options, 1)));
  options.scale = 100;
  show("configured");
  short extra = -2;
  void *arguments[] = {&options, &extra};
  cudaLaunchKernel(accumulate<short>, 1, 3, arguments, 12);
  extra = 1000;
  show("by array");
  cudaDeviceReset();
  show("reset");
  accumulate<<<1, 3, 12>>>(options, 0.5f);
  show("again");
}
