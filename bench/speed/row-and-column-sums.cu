// Sums of a matrix with a thread for each row, a thread for each column and a warp for each row.
#include <stdio.h>
#include <stdlib.h>

__global__ void threadPerRow(const float *m, float *sums, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < n; k++) total += m[row * n + k];
    sums[row] = total;
}

__global__ void threadPerColumn(const float *m, float *sums, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < n; k++) total += m[k * n + column];
    sums[column] = total;
}

__global__ void warpPerRow(const float *m, float *sums, int n) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    float total = 0.0f;
    for (int k = lane; k < n; k += 32) total += m[row * n + k];
    for (int step = 16; step > 0; step /= 2) total += __shfl_down_sync(0xffffffff, total, step);
    if (lane == 0) sums[row] = total;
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
    float *m = zeroed<float>(n * n);
    float *sums = zeroed<float>(n);

    threadPerRow<<<n / 256, 256>>>(m, sums, n);
    threadPerColumn<<<n / 256, 256>>>(m, sums, n);
    warpPerRow<<<n / 8, 256>>>(m, sums, n);

    float first;
    cudaMemcpy(&first, sums, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(m);
    cudaFree(sums);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
