// A grid-stride loop run by one thread, one warp, one block, a few blocks and many.
#include <stdio.h>
#include <stdlib.h>

__global__ void saxpy(const float *x, float *y, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) y[i] = 2.0f * x[i] + y[i];
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 16;
    float *x = zeroed<float>(n);
    float *y = zeroed<float>(n);

    saxpy<<<1, 1>>>(x, y, n);
    saxpy<<<1, 32>>>(x, y, n);
    saxpy<<<1, 256>>>(x, y, n);
    saxpy<<<8, 256>>>(x, y, n);
    saxpy<<<n / 256, 256>>>(x, y, n);

    float first;
    cudaMemcpy(&first, y, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(x);
    cudaFree(y);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
