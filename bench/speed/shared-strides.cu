// Repeated reads of shared memory with no conflict, and with 4-way and 32-way conflicts.
#include <stdio.h>
#include <stdlib.h>

#define WORDS 2048

__global__ void sumStrided(float *out, int stride, int rounds) {
    __shared__ float table[WORDS];
    for (int i = threadIdx.x; i < WORDS; i += blockDim.x) table[i] = i;
    __syncthreads();
    float total = 0.0f;
    for (int k = 0; k < rounds; k++) total += table[(threadIdx.x * stride + k) % WORDS];
    out[blockIdx.x * blockDim.x + threadIdx.x] = total;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 16 * 256, rounds = 500;
    float *out = zeroed<float>(n);

    sumStrided<<<n / 256, 256>>>(out, 1, rounds);
    sumStrided<<<n / 256, 256>>>(out, 4, rounds);
    sumStrided<<<n / 256, 256>>>(out, 32, rounds);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
