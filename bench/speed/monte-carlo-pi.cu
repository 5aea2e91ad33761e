// Random points in a square, from 32-bit and from 64-bit generators.
#include <stdio.h>
#include <stdlib.h>

__global__ void throwNarrow(int *hits, int darts) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, seed = i * 747796405u + 1;
    int inside = 0;
    for (int k = 0; k < darts; k++) {
        seed ^= seed << 13;
        seed ^= seed >> 17;
        seed ^= seed << 5;
        float x = (seed & 0xffff) / 65536.0f, y = (seed >> 16) / 65536.0f;
        if (x * x + y * y < 1.0f) inside++;
    }
    hits[i] = inside;
}

__global__ void throwWide(int *hits, int darts) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long seed = i + 1;
    int inside = 0;
    for (int k = 0; k < darts; k++) {
        seed = seed * 48271 % 2147483647;
        double x = seed / 2147483647.0;
        seed = seed * 48271 % 2147483647;
        double y = seed / 2147483647.0;
        if (x * x + y * y < 1.0) inside++;
    }
    hits[i] = inside;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 2048, darts = 300;
    int *hits = zeroed<int>(n);

    throwNarrow<<<n / 512, 512>>>(hits, darts);
    throwWide<<<n / 512, 512>>>(hits, darts);

    int first;
    cudaMemcpy(&first, hits, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(hits);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
