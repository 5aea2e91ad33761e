// A seven-point stencil with a thread for each cell, and with a thread for each column.
#include <stdio.h>
#include <stdlib.h>

__global__ void threadPerCell(const float *in, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z;
    if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) return;
    int at = (z * n + y) * n + x;
    out[at] = in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] + in[at + n * n] - 6.0f * in[at];
}

__global__ void threadPerColumn(const float *in, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
    float below = in[y * n + x], here = in[(n + y) * n + x];
    for (int z = 1; z < n - 1; z++) {
        int at = (z * n + y) * n + x;
        float above = in[at + n * n];
        out[at] = in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + below + above - 6.0f * here;
        below = here;
        here = above;
    }
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 96;
    float *in = zeroed<float>(n * n * n);
    float *out = zeroed<float>(n * n * n);

    threadPerCell<<<dim3(n / 32, n / 8, n), dim3(32, 8)>>>(in, out, n);
    threadPerColumn<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(in, out, n);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
