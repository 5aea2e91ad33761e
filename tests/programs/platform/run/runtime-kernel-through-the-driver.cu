// A runtime kernel is launched by the driver, with an argument array and then with a packed buffer.
// nvcc: -lcuda
#include <cstddef>
#include <cstdio>
#include <cuda.h>

__global__ void affine(char offset, double *values, float scale) {
  values[threadIdx.x] = values[threadIdx.x] * scale + offset + threadIdx.x;
}

int main() {
  double *values, host[4];
  cudaMalloc(&values, sizeof host);
  CUcontext current, primary;
  cuCtxGetCurrent(&current);
  cuDevicePrimaryCtxRetain(&primary, 0);
  printf("the runtime uses the primary context: %d\n", current == primary);
  cuMemsetD8((CUdeviceptr)values, 0, sizeof host);
  cudaFunction_t function;
  printf("%s\n", cudaGetErrorName(cudaGetFuncBySymbol(&function, (const void *)affine)));
  int threads, blocks;
  cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
  cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, 256, 0);
  printf("threads %d, blocks %d\n", threads, blocks);
  CUstream stream;
  cuStreamCreate(&stream, CU_STREAM_DEFAULT);
  struct Packet {
    char offset;
    double *values;
    float scale;
  } packet{5, values, 1.5f};
  void *arguments[] = {&packet.offset, &packet.values, &packet.scale};
  printf("%d\n", cuLaunchKernel(function, 1, 1, 1, 4, 1, 1, 0, stream, arguments, nullptr));
  size_t size = offsetof(Packet, scale) + sizeof(float);
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packet, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  printf("%d\n", cuLaunchKernel(function, 1, 1, 1, 4, 1, 1, 0, stream, nullptr, extra));
  affine<<<1, 4, 0, stream>>>(-1, values, 2);
  CUresult refused = cuLaunchKernel(function, 1, 1, 1, 2048, 1, 1, 0, stream, arguments, nullptr);
  const char *name, *text;
  cuGetErrorName(refused, &name);
  cuGetErrorString(refused, &text);
  printf("%s: %s; the runtime says %s\n", name, text, cudaGetErrorName(cudaGetLastError()));
  cudaStreamSynchronize(stream);
  cuMemcpyDtoH(host, (CUdeviceptr)values, sizeof host);
  printf("%g %g %g %g\n", host[0], host[1], host[2], host[3]);
  CUdeviceptr base;
  cuMemGetAddressRange(&base, &size, (CUdeviceptr)(values + 2));
  printf("base %d, size %zu\n", base == (CUdeviceptr)values, size);
  cuStreamDestroy(stream);
  cuMemFree((CUdeviceptr)values);
  cuDevicePrimaryCtxRelease(0);
}
