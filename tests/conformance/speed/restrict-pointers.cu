// One block adds two arrays in runs of eight, with and without __restrict__.
#include <stdio.h>
#include <stdlib.h>

__global__ void mayAlias(const float *a, const float *b, float *c, int n) {
    for (int start = threadIdx.x; start < n; start += 8 * 256)
        for (int k = 0; k < 8; k++) c[start + 256 * k] = a[start + 256 * k] + b[start + 256 * k];
}

__global__ void restricted(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c, int n) {
    for (int start = threadIdx.x; start < n; start += 8 * 256)
        for (int k = 0; k < 8; k++) c[start + 256 * k] = a[start + 256 * k] + b[start + 256 * k];
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 17;
    float *a = zeroed<float>(n);
    float *b = zeroed<float>(n);
    float *c = zeroed<float>(n);

    mayAlias<<<1, 256>>>(a, b, c, n);
    restricted<<<1, 256>>>(a, b, c, n);

    float first;
    cudaMemcpy(&first, c, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
