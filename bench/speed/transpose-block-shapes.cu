// A plain transpose with wide, square and tall blocks.
#include <stdio.h>
#include <stdlib.h>

__global__ void transpose(const float *in, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1024;
    float *in = zeroed<float>(n * n);
    float *out = zeroed<float>(n * n);

    transpose<<<dim3(n / 256, n), dim3(256, 1)>>>(in, out, n);
    transpose<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(in, out, n);
    transpose<<<dim3(n / 4, n / 64), dim3(4, 64)>>>(in, out, n);
    transpose<<<dim3(n, n / 256), dim3(1, 256)>>>(in, out, n);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
