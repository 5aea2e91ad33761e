// A tiled matrix product with one result for each thread, and with 4 by 4 kept in registers.
#include <stdio.h>
#include <stdlib.h>

#define TILE 32

template <int EACH>
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    __shared__ float tileA[TILE][TILE + 1], tileB[TILE][TILE];
    const int side = TILE / EACH;
    int tx = threadIdx.x, ty = threadIdx.y, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    float totals[EACH][EACH] = {};
    for (int start = 0; start < n; start += TILE) {
        for (int i = 0; i < EACH; i++)
            for (int j = 0; j < EACH; j++) {
                int y = ty + i * side, x = tx + j * side;
                tileA[y][x] = a[(top + y) * n + start + x];
                tileB[y][x] = b[(start + y) * n + left + x];
            }
        __syncthreads();
        for (int k = 0; k < TILE; k++) {
            float column[EACH], row[EACH];
            for (int i = 0; i < EACH; i++) column[i] = tileA[ty + i * side][k];
            for (int j = 0; j < EACH; j++) row[j] = tileB[k][tx + j * side];
            for (int i = 0; i < EACH; i++)
                for (int j = 0; j < EACH; j++) totals[i][j] += column[i] * row[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++) c[(top + ty + i * side) * n + left + tx + j * side] = totals[i][j];
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 192;
    float *a = zeroed<float>(n * n);
    float *b = zeroed<float>(n * n);
    float *c = zeroed<float>(n * n);

    dim3 grid(n / TILE, n / TILE);
    multiply<1><<<grid, dim3(TILE, TILE)>>>(a, b, c, n);
    multiply<4><<<grid, dim3(TILE / 4, TILE / 4)>>>(a, b, c, n);

    float first;
    cudaMemcpy(&first, c, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
