// Packed half arithmetic, comparisons, rearrangements and a warp reduction, shown as bits.
#include <cstdio>
#include <cuda_fp16.h>

__device__ void show(const char *name, half2 value) {
  if (threadIdx.x == 5) printf("%s %04x %04x\n", name, __half_as_ushort(value.x), __half_as_ushort(__high2half(value)));
}

__global__ void compute(const half2 *in) {
  half2 a = __ldg(in + threadIdx.x), b = __float22half2_rn(make_float2(0.1f, -3.7f));
  show("fma", __hfma2(a, b, __half2half2(__int2half_rn(3))));
  show("relu", __hfma2_relu(a, b, b));
  show("saturated", __hadd2_sat(a, b));
  show("quotient", __h2div(a, b));
  show("negated", -__habs2(b));
  show("greater", __hgt2(a, b));
  show("min", __hmin2(a, __lowhigh2highlow(a)));
  show("lows", __lows2half2(a, b));
  show("highs", __highs2half2(a, b));
  show("floor", h2floor(b));
  show("rint", h2rint(a));
  show("root", h2sqrt(a));
  show("overflow", __hmul2(a, __float2half2_rn(30000)));
  show("complex", __hcmadd(a, b, a));
  show("directed", __halves2half2(__float2half_rd(0.1f), __float2half_ru(0.1f)));
  show("flags", make_half2(__hbgt2(a, b), __hisinf(__float2half(-1e6f))));
  for (int distance = 16; distance; distance /= 2) a += __shfl_xor_sync(~0u, a, distance);
  show("sum", a);
}

int main() {
  half2 host[32], *in;
  for (int i = 0; i < 32; i++) host[i] = __floats2half2_rn(i / 3.0f, i * 0.5f);
  printf("%g %g\n", (float)host[5].x, __half22float2(host[5]).y);
  cudaMalloc(&in, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  compute<<<1, 32>>>(in);
  cudaDeviceSynchronize();
  cudaFree(in);
}
