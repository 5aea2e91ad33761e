// Hand-written PTX with a constant table, a called function, conversions and doubles, on runtime memory.
// nvcc: -lcuda
#include <cstdio>
#include <cuda.h>

const char *source = R"(
.version 8.0
.target sm_80
.address_size 64
.const .align 4 .f32 weights[4] = {0f3F800000, 0f40000000, 0.5, -4.0};
.func (.reg .f32 result) clamp(.reg .f32 value, .reg .f32 limit) {
  .reg .f32 low;
  neg.f32 low, limit;
  min.f32 result, value, limit;
  max.f32 result, result, low;
  ret;
}
.visible .entry weigh(.param .u64 out, .param .f32 limit) {
  .reg .u32 id, slot;
  .reg .u64 address, offset;
  .reg .f32 x, weight, bound;
  .reg .f64 wide;
  mov.u32 id, %tid.x;
  rem.u32 slot, id, 4;   // the table repeats
  mov.u64 address, weights;
  mad.wide.u32 address, slot, 4, address;
  ld.const.f32 weight, [address];
  cvt.rn.f32.u32 x, id;
  fma.rn.f32 x, x, weight, 0f3E800000;
  ld.param.f32 bound, [limit];
  call (weight), clamp, (x, bound);
  cvt.f64.f32 wide, weight;
  div.rn.f64 wide, wide, 0d4008000000000000;
  ld.param.u64 address, [out];
  cvt.u64.u32 offset, id;
  shl.b64 offset, offset, 3;
  add.u64 address, address, offset;
  st.f64 [address], wide;
  exit;
})";

int main() {
  double *out, host[8];
  cudaMalloc(&out, sizeof host);
  CUmodule module;
  CUfunction weigh;
  printf("load %d\n", cuModuleLoadData(&module, source));
  cuModuleGetFunction(&weigh, module, "weigh");
  float limit = 11;
  void *arguments[] = {&out, &limit};
  printf("launch %d\n", cuLaunchKernel(weigh, 1, 1, 1, 8, 1, 1, 0, 0, arguments, nullptr));
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (double value : host) printf("%.6f\n", value);
  cuModuleUnload(module);
  cudaFree(out);
}
