// Hand-written PTX with shared memory, a barrier, an atomic and a module variable, under the driver API.
// nvcc: -lcuda
#include <cstdio>
#include <cuda.h>

const char *source = R"(
.version 7.0
.target sm_70
.address_size 64
.visible .global .align 4 .u32 total = 1000;
.visible .entry sum(.param .u64 input) {
  .reg .pred %p<3>;
  .reg .b32 %r<10>;
  .reg .b64 %rd<5>;
  .shared .align 4 .b8 tile[256];
  ld.param.u64 %rd1, [input];
  cvta.to.global.u64 %rd1, %rd1;
  mov.u32 %r1, %tid.x;
  mov.u32 %r2, %ctaid.x;
  mad.lo.s32 %r2, %r2, 64, %r1;
  mul.wide.u32 %rd2, %r2, 4;
  add.s64 %rd1, %rd1, %rd2;
  ld.global.u32 %r3, [%rd1];
  mov.u32 %r4, tile;
  shl.b32 %r5, %r1, 2;
  add.u32 %r4, %r4, %r5;
  mov.u32 %r6, 32;
STEP:
  st.shared.u32 [%r4], %r3;
  bar.sync 0;
  setp.lt.u32 %p1, %r1, %r6;
  mad.lo.u32 %r7, %r6, 4, %r4;
  @%p1 ld.shared.u32 %r8, [%r7];
  @%p1 add.s32 %r3, %r3, %r8;
  bar.sync 0;
  shr.u32 %r6, %r6, 1;
  setp.ne.u32 %p2, %r6, 0;
  @%p2 bra STEP;
  setp.eq.u32 %p1, %r1, 0;
  @!%p1 ret;
  atom.global.add.u32 %r9, [total], %r3;
  ret;
})";

int main() {
  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction sum;
  CUdeviceptr input, total;
  size_t bytes;
  cuInit(0);
  cuDeviceGet(&device, 0);
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxSetCurrent(context);
  printf("load %d\n", cuModuleLoadDataEx(&module, source, 0, nullptr, nullptr));
  printf("missing %d\n", cuModuleGetFunction(&sum, module, "product"));
  cuModuleGetFunction(&sum, module, "sum");
  cuModuleGetGlobal(&total, &bytes, module, "total");
  cuMemAlloc(&input, 128 * 4);
  cuMemsetD32(input, 3, 128);
  cuMemsetD16(input, 1, 2);
  void *arguments[] = {&input};
  cuLaunchKernel(sum, 2, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr);
  unsigned result;
  cuMemcpyDtoH(&result, total, bytes);
  printf("total %u in %zu bytes\n", result, bytes);
  cuMemFree(input), cuModuleUnload(module), cuDevicePrimaryCtxRelease(device);
}
