// Steps of the Collatz sequence, with a branch and 64-bit numbers, and without a branch in 32 bits.
#include <stdio.h>
#include <stdlib.h>

__global__ void branching(int *steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
    for (long long x = i + 1; x != 1; count++) {
        if (x % 2 == 0) x /= 2;
        else x = 3 * x + 1;
    }
    steps[i] = count;
}

__global__ void selecting(int *steps) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
    for (unsigned x = i + 1; x != 1; count++) x = x & 1 ? 3 * x + 1 : x >> 1;
    steps[i] = count;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 15;
    int *steps = zeroed<int>(n);

    branching<<<n / 256, 256>>>(steps);
    selecting<<<n / 256, 256>>>(steps);

    int first;
    cudaMemcpy(&first, steps, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(steps);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
