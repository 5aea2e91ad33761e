// Conversions, arithmetic, shuffles and atomics on half and half2. Recorded on an H200.
#include <cuda_fp16.h>
#include <stdio.h>

__global__ void apply(const float *values, half *total) {
    float x = values[threadIdx.x];
    half h = x, next = __shfl_down_sync(0xff, h, 1, 8);
    printf("%04x %04x %04x %04x %d %d %u %lld\n", __half_as_ushort(h), __half_as_ushort(__float2half_rz(x)),
           __half_as_ushort(__float2half_ru(x)), __half_as_ushort(__float2half_rd(x)), (int)h, __half2short_rn(h),
           __half2uint_ru(h), __half2ll_rd(h));
    half2 both = __hmul2(make_half2(h, next), __float2half2_rn(0.3f));
    printf("%04x %04x %04x %04x %04x %04x %d %d %d\n", __half_as_ushort(h / next), __half_as_ushort(__hfma(h, next, h)),
           __half_as_ushort(both.x), __half_as_ushort(__high2half(-both)), __half_as_ushort(__hadd_sat(h, next)),
           __half_as_ushort(__hmax(h, next)), h < next, __hne(h, next), __hisinf(h));
    atomicAdd(total, __int2half_rn(threadIdx.x));
}

int main() {
    float values[8] = {0.1f, -2.5f, 2049, 65520, -1e9f, 3e-8f, NAN, -0.0f}, *onDevice;
    half total = 0.5, *deviceTotal;
    cudaMalloc(&onDevice, sizeof values);
    cudaMalloc(&deviceTotal, sizeof total);
    cudaMemcpy(onDevice, values, sizeof values, cudaMemcpyHostToDevice);
    cudaMemcpy(deviceTotal, &total, sizeof total, cudaMemcpyHostToDevice);
    apply<<<1, 8>>>(onDevice, deviceTotal);
    cudaMemcpy(&total, deviceTotal, sizeof total, cudaMemcpyDeviceToHost);
    printf("%g\n", (float)total);
    cudaFree(onDevice);
    cudaFree(deviceTotal);
}
