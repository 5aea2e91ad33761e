// Mixed use of bfloat16 with other types.
#include <cstdio>
#include <cuda_bf16.h>
__global__ void k(nv_bfloat16 *p) {
    nv_bfloat16 v = __float2bfloat16(threadIdx.x);
    v += __shfl_down_sync(~0u, v, 1);
    if (threadIdx.x == 2) *p = v > nv_bfloat16(1) ? -v : v;
}
int main() {
    nv_bfloat16 a = 257, b = 259.0f, c = 1.00390625000001, d(__float2half(3.14f)), *p;
    printf("%g %g %g %g %d\n", (float)a, (double)b, float(c), float(d / b), (int)(a * b));
    printf("%g %g %x\n", float(nv_bfloat16(3.4e38f)), float(nv_bfloat16(1e-40f)), __bfloat16_as_ushort(nv_bfloat16(NAN)));
}
