// Chains of divisions: by a constant, by an integer variable, by a float and by a double.
#include <stdio.h>
#include <stdlib.h>

__global__ void byConstant(unsigned *values, int rounds) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, x = values[i];
    for (int k = 0; k < rounds; k++) x = x % 1000 * 77 + k;
    values[i] = x;
}

__global__ void byVariable(unsigned *values, int rounds) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, x = values[i];
    for (int k = 0; k < rounds; k++) x = 1000000007u % (x + 1) + k;
    values[i] = x;
}

template <typename Real>
__global__ void byReal(unsigned *values, int rounds) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    Real x = values[i];
    for (int k = 0; k < rounds; k++) x = 3 / (x + 1);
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
    const int n = 4096, rounds = 300;
    unsigned *values = filled<unsigned>(n, [=](int i) { return i; });

    byConstant<<<n / 1024, 1024>>>(values, rounds);
    byVariable<<<n / 1024, 1024>>>(values, rounds);
    byReal<float><<<n / 1024, 1024>>>(values, rounds);
    byReal<double><<<n / 1024, 1024>>>(values, rounds);

    unsigned first;
    cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(values);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
