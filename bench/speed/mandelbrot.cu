// The Mandelbrot set in float and in double, where lanes leave the loop at different times.
#include <stdio.h>
#include <stdlib.h>

template <typename Real>
__global__ void escape(int *counts, int side, int most) {
    int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
    Real cx = (Real)3 * px / side - 2, cy = (Real)3 * py / side - (Real)1.5, x = 0, y = 0;
    int count = 0;
    while (count < most && x * x + y * y < 4) {
        Real next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        count++;
    }
    counts[py * side + px] = count;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int side = 256, most = 256;
    int *counts = zeroed<int>(side * side);

    dim3 block(16, 16), grid(side / 16, side / 16);
    escape<float><<<grid, block>>>(counts, side, most);
    escape<double><<<grid, block>>>(counts, side, most);

    int first;
    cudaMemcpy(&first, counts, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(counts);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
