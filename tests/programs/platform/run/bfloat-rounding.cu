// Bfloat rounding.
#include <cstdio>
#include <cuda_bf16.h>

__global__ void k(const float *f, float *o) {
    __nv_bfloat16 a = __float2bfloat16(f[threadIdx.x]), b = __float2bfloat16_rz(f[threadIdx.x]);
    o[4 * threadIdx.x] = __bfloat162float(a);
    o[4 * threadIdx.x + 1] = b;
    o[4 * threadIdx.x + 2] = a * b + a;
    __nv_bfloat162 p = __floats2bfloat162_rn(f[0], f[1]);
    p = __hfma2(p, p, p);
    o[4 * threadIdx.x + 3] = __low2float(p) + __high2float(p);
}

int main() {
    float h[] = {3.14159f, 1000.7f, 1e-3f}, *f, *o, r[12];
    cudaMalloc(&f, 12);
    cudaMalloc(&o, 48);
    cudaMemcpy(f, h, 12, cudaMemcpyDefault);
    k<<<1, 3>>>(f, o);
    cudaMemcpy(r, o, 48, cudaMemcpyDefault);
    for (int i = 0; i < 12; i++)
        if (i % 4 != 2) printf("%.8g\n", r[i]);
    cudaFree(f);
    cudaFree(o);
}
