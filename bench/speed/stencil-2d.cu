// A five-point stencil along rows, down columns, and through a shared tile with a halo.
#include <stdio.h>
#include <stdlib.h>

#define TILE 16

__device__ void relax(const float *in, float *out, int x, int y, int n) {
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
        int at = y * n + x;
        out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
    }
}

__global__ void stencilRows(const float *in, float *out, int n) {
    relax(in, out, blockIdx.x * TILE + threadIdx.x, blockIdx.y * TILE + threadIdx.y, n);
}

__global__ void stencilColumns(const float *in, float *out, int n) {
    relax(in, out, blockIdx.y * TILE + threadIdx.y, blockIdx.x * TILE + threadIdx.x, n);
}

__global__ void stencilTiled(const float *in, float *out, int n) {
    __shared__ float tile[TILE + 2][TILE + 2];
    int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    tile[ty][tx] = in[y * n + x];
    if (tx == 1 && x > 0) tile[ty][0] = in[y * n + x - 1];
    if (tx == TILE && x < n - 1) tile[ty][TILE + 1] = in[y * n + x + 1];
    if (ty == 1 && y > 0) tile[0][tx] = in[(y - 1) * n + x];
    if (ty == TILE && y < n - 1) tile[TILE + 1][tx] = in[(y + 1) * n + x];
    __syncthreads();
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
        out[y * n + x] = 0.2f * (tile[ty][tx] + tile[ty][tx - 1] + tile[ty][tx + 1] + tile[ty - 1][tx] + tile[ty + 1][tx]);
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
    float *in = zeroed<float>(n * n);
    float *out = zeroed<float>(n * n);

    dim3 block(TILE, TILE), grid(n / TILE, n / TILE);
    stencilRows<<<grid, block>>>(in, out, n);
    stencilColumns<<<grid, block>>>(in, out, n);
    stencilTiled<<<grid, block>>>(in, out, n);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
