// The driver API before and after a context exists, with streams, events and pinned memory.
// nvcc: -lcuda
#include <cstdio>
#include <cuda.h>
#define SHOW(call) show(#call, call)

static void show(const char *call, CUresult result) {
  const char *name, *text;
  cuGetErrorName(result, &name);
  cuGetErrorString(result, &text);
  printf("%s: %s (%s)\n", call, name, text);
}

int main() {
  int count;
  CUdevice device;
  CUdeviceptr a, b;
  CUcontext context, popped;
  CUmodule module;
  SHOW(cuDeviceGetCount(&count));
  SHOW(cuInit(0));
  SHOW(cuDeviceGet(&device, 99));
  SHOW(cuDeviceGet(&device, 0));
  SHOW(cuMemAlloc(&a, 64));
  SHOW(cuCtxCreate(&context, nullptr, CU_CTX_SCHED_BLOCKING_SYNC, device));
  SHOW(cuCtxPopCurrent(&popped));
  SHOW(cuCtxSynchronize());
  SHOW(cuCtxPushCurrent(popped));
  SHOW(cuMemAlloc(&a, 1ull << 42));
  SHOW(cuModuleLoadData(&module, ".version 7.0\n.target sm_70\n.address_size 64\n.entry broken( {"));
  SHOW(cuModuleLoad(&module, "absent.ptx"));
  unsigned *pinned;
  cuMemHostAlloc((void **)&pinned, 64, CU_MEMHOSTALLOC_DEVICEMAP);
  cuMemAlloc(&a, 64), cuMemAlloc(&b, 64);
  CUstream first, second;
  CUevent event;
  cuStreamCreate(&first, CU_STREAM_NON_BLOCKING);
  cuStreamCreateWithPriority(&second, CU_STREAM_NON_BLOCKING, -1);
  cuEventCreate(&event, CU_EVENT_DISABLE_TIMING);
  cuMemsetD32Async(a, 0xabcd0123, 16, first);
  cuMemsetD8Async(a + 5, 0xff, 2, first);
  cuEventRecord(event, first);
  cuStreamWaitEvent(second, event, 0);
  cuMemcpyDtoDAsync(b, a, 64, second);
  cuMemcpyDtoHAsync(pinned, b, 64, second);
  cuStreamSynchronize(second);
  SHOW(cuEventQuery(event));
  SHOW(cuStreamQuery(second));
  printf("%x %x %x\n", pinned[0], pinned[1], pinned[15]);
  cuEventDestroy(event), cuStreamDestroy(first), cuStreamDestroy(second);
  cuMemFree(a), cuMemFree(b), cuMemFreeHost(pinned);
  SHOW(cuCtxDestroy(context));
  SHOW(cuCtxGetDevice(&device));
}
