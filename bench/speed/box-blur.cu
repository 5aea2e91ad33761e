// A 5 by 5 blur of bytes, with bounds checks and with a shared tile.
#include <stdio.h>
#include <stdlib.h>

#define TILE 16
#define RADIUS 2

__global__ void blurDirect(const unsigned char *in, unsigned char *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int total = 0, count = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            if (x + dx >= 0 && x + dx < n && y + dy >= 0 && y + dy < n) {
                total += in[(y + dy) * n + x + dx];
                count++;
            }
    out[y * n + x] = total / count;
}

__global__ void blurTiled(const unsigned char *in, unsigned char *out, int n) {
    const int side = TILE + 2 * RADIUS;
    __shared__ int tile[side][side];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int i = threadIdx.y * TILE + threadIdx.x; i < side * side; i += TILE * TILE) {
        int x = min(max(left + i % side - RADIUS, 0), n - 1), y = min(max(top + i / side - RADIUS, 0), n - 1);
        tile[i / side][i % side] = in[y * n + x];
    }
    __syncthreads();
    int total = 0;
    for (int dy = 0; dy <= 2 * RADIUS; dy++)
        for (int dx = 0; dx <= 2 * RADIUS; dx++) total += tile[threadIdx.y + dy][threadIdx.x + dx];
    out[(top + threadIdx.y) * n + left + threadIdx.x] = total / 25;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 640;
    char *in = zeroed<char>(n * n);
    char *out = zeroed<char>(n * n);

    dim3 block(TILE, TILE), grid(n / TILE, n / TILE);
    blurDirect<<<grid, block>>>((unsigned char *)in, (unsigned char *)out, n);
    blurTiled<<<grid, block>>>((unsigned char *)in, (unsigned char *)out, n);

    char first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
