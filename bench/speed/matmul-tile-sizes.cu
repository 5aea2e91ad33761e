// A tiled product of doubles with tiles of 4, 8 and 32.
#include <stdio.h>
#include <stdlib.h>

template <int TILE>
__global__ void multiply(const double *a, const double *b, double *c, int n) {
    __shared__ double tileA[TILE][TILE], tileB[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, column = blockIdx.x * TILE + tx, row = blockIdx.y * TILE + ty;
    double total = 0.0;
    for (int start = 0; start < n; start += TILE) {
        tileA[ty][tx] = a[row * n + start + tx];
        tileB[ty][tx] = b[(start + ty) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) total += tileA[ty][k] * tileB[k][tx];
        __syncthreads();
    }
    c[row * n + column] = total;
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
    double *a = zeroed<double>(n * n);
    double *b = zeroed<double>(n * n);
    double *c = zeroed<double>(n * n);

    multiply<4><<<dim3(n / 4, n / 4), dim3(4, 4)>>>(a, b, c, n);
    multiply<8><<<dim3(n / 8, n / 8), dim3(8, 8)>>>(a, b, c, n);
    multiply<32><<<dim3(n / 32, n / 32), dim3(32, 32)>>>(a, b, c, n);

    double first;
    cudaMemcpy(&first, c, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
