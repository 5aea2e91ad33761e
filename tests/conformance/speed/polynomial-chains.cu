// A sum of powers as one chain of multiply-adds, and as four chains that overlap.
#include <stdio.h>
#include <stdlib.h>

__global__ void oneChain(float *values, int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = values[i], total = 0.0f;
    for (int k = 0; k < terms; k++) total = total * x + 1.0f;
    values[i] = total * 0.1f;
}

__global__ void fourChains(float *values, int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = values[i], y = x * x * x * x, a = 0.0f, b = 0.0f, c = 0.0f, d = 0.0f;
    for (int k = 0; k < terms; k += 4) {
        a = a * y + 1.0f;
        b = b * y + 2.0f;
        c = c * y + 3.0f;
        d = d * y + 4.0f;
    }
    values[i] = (a + x * (b + x * (c + x * d))) * 0.01f;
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
    const int n = 256, terms = 12000;
    float *values = filled<float>(n, [=](int i) { return 0.001f * i; });

    oneChain<<<n / 64, 64>>>(values, terms);
    fourChains<<<n / 64, 64>>>(values, terms);

    float first;
    cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(values);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
