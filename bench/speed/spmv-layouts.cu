// A sparse matrix times a vector: a thread for each CSR row, a warp for each, and the ELL layout.
#include <stdio.h>
#include <stdlib.h>

__global__ void threadPerRow(const int *starts, const int *columns, const float *values, const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = starts[row]; k < starts[row + 1]; k++) total += values[k] * x[columns[k]];
    y[row] = total;
}

__global__ void warpPerRow(const int *starts, const int *columns, const float *values, const float *x, float *y) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    float total = 0.0f;
    for (int k = starts[row] + lane; k < starts[row + 1]; k += 32) total += values[k] * x[columns[k]];
    for (int step = 16; step > 0; step /= 2) total += __shfl_down_sync(0xffffffff, total, step);
    if (lane == 0) y[row] = total;
}

__global__ void ell(const int *columns, const float *values, const float *x, float *y, int rows, int width) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < width; k++) total += values[k * rows + row] * x[columns[k * rows + row]];
    y[row] = total;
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
    const int rows = 8192, width = 96;
    int *starts = filled<int>(rows + 1, [=](int i) { return i * width; });
    int *columns = filled<int>(rows * width, [=](int i) { return (int)((i * 2654435761u >> 7) % rows); });
    float *values = zeroed<float>(rows * width);
    float *x = zeroed<float>(rows);
    float *y = zeroed<float>(rows);

    threadPerRow<<<rows / 128, 128>>>(starts, columns, values, x, y);
    warpPerRow<<<rows / 4, 128>>>(starts, columns, values, x, y);
    ell<<<rows / 128, 128>>>(columns, values, x, y, rows, width);

    float first;
    cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(starts);
    cudaFree(columns);
    cudaFree(values);
    cudaFree(x);
    cudaFree(y);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
