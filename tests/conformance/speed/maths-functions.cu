// One formula with fast intrinsics, with the float library and with the double library.
#include <stdio.h>
#include <stdlib.h>

__global__ void waveFast(float *values, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = values[i];
    for (int k = 0; k < rounds; k++) x = __sinf(x) + __expf(-x) + __logf(x + 2.0f);
    values[i] = x;
}

__global__ void waveFloat(float *values, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = values[i];
    for (int k = 0; k < rounds; k++) x = sinf(x) + expf(-x) + logf(x + 2.0f);
    values[i] = x;
}

__global__ void waveDouble(float *values, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double x = values[i];
    for (int k = 0; k < rounds; k++) x = sin(x) + exp(-x) + log(x + 2.0);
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

int main() {
    const int n = 1024, rounds = 100;
    float *values = filled<float>(n, [=](int i) { return 0.001f * i; });

    waveFast<<<n / 512, 512>>>(values, rounds);
    waveFloat<<<n / 512, 512>>>(values, rounds);
    waveDouble<<<n / 512, 512>>>(values, rounds);

    float first;
    cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(values);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
