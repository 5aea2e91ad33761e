// The same total of rounds, shared evenly and given mostly to the first block.
#include <stdio.h>
#include <stdlib.h>

__global__ void iterate(float *values, const int *rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, count = rounds[blockIdx.x];
    float x = values[i];
    for (int k = 0; k < count; k++) x = 0.5f * x * x + 0.25f;
    values[i] = x;
}

template <typename T, typename Fill>
T *filled(int count, Fill fill) {
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (int i = 0; i < count; i++) host[i] = fill(i);
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int blocks = 128, n = blocks * 64;
    float *values = zeroed<float>(n);
    int *even = filled<int>(blocks, [=](int i) { return 200; });
    int *uneven = filled<int>(blocks, [=](int i) { return i == 0 ? 12900 : 100; });

    iterate<<<blocks, 64>>>(values, even);
    iterate<<<blocks, 64>>>(values, uneven);

    float first;
    cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(values);
    cudaFree(even);
    cudaFree(uneven);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
