// A matrix times a vector, summed in global memory and in a register.
#include <stdio.h>
#include <stdlib.h>

__global__ void sumInMemory(const float *m, const float *x, float *y, int rows, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    y[row] = 0.0f;
    for (int k = 0; k < n; k++) y[row] += m[k * rows + row] * x[k];
}

__global__ void sumInRegister(const float *m, const float *x, float *y, int rows, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < n; k++) total += m[k * rows + row] * x[k];
    y[row] = total;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int rows = 8192, n = 128;
    float *m = zeroed<float>(rows * n);
    float *x = zeroed<float>(n);
    float *y = zeroed<float>(rows);

    sumInMemory<<<rows / 128, 128>>>(m, x, y, rows, n);
    sumInRegister<<<rows / 128, 128>>>(m, x, y, rows, n);

    float first;
    cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(m);
    cudaFree(x);
    cudaFree(y);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
