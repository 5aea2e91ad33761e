// A 5 by 5 filter with clamped edges, its taps in global memory and in constant memory.
#include <stdio.h>
#include <stdlib.h>

#define SIDE 5

__constant__ float taps[SIDE * SIDE];

__global__ void tapsGlobal(const float *in, const float *weights, float *out, int n, int side) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float total = 0.0f;
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++) {
            int row = min(max(y + r - side / 2, 0), n - 1), column = min(max(x + c - side / 2, 0), n - 1);
            total += in[row * n + column] * weights[r * side + c];
        }
    out[y * n + x] = total;
}

__global__ void tapsConstant(const float *__restrict__ in, float *__restrict__ out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float total = 0.0f;
    for (int r = 0; r < SIDE; r++)
        for (int c = 0; c < SIDE; c++) {
            int row = min(max(y + r - SIDE / 2, 0), n - 1), column = min(max(x + c - SIDE / 2, 0), n - 1);
            total += in[row * n + column] * taps[r * SIDE + c];
        }
    out[y * n + x] = total;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 512;
    float *in = zeroed<float>(n * n);
    float *weights = zeroed<float>(SIDE * SIDE);
    float *out = zeroed<float>(n * n);

    dim3 block(16, 16), grid(n / 16, n / 16);
    tapsGlobal<<<grid, block>>>(in, weights, out, n, SIDE);
    tapsConstant<<<grid, block>>>(in, out, n);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(weights);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
