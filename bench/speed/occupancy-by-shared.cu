// One kernel, with unused shared memory that leaves room for 32, 8 and 4 small blocks on an SM.
#include <stdio.h>
#include <stdlib.h>

__global__ void add(const float *a, const float *b, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = a[i] + b[i];
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 20;
    float *a = zeroed<float>(n);
    float *b = zeroed<float>(n);
    float *c = zeroed<float>(n);

    add<<<n / 64, 64>>>(a, b, c);
    add<<<n / 64, 64, 26 * 1024>>>(a, b, c);
    add<<<n / 64, 64, 48 * 1024>>>(a, b, c);

    float first;
    cudaMemcpy(&first, c, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
