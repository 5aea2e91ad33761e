// Keeping the odd values, with an atomic for each one and with one for each block.
#include <stdio.h>
#include <stdlib.h>

__global__ void keepByThread(const int *in, int *out, int *count) {
    int value = in[blockIdx.x * blockDim.x + threadIdx.x];
    if (value % 2 == 1) out[atomicAdd(count, 1)] = value;
}

__global__ void keepByBlock(const int *in, int *out, int *count) {
    __shared__ int kept, base;
    int value = in[blockIdx.x * blockDim.x + threadIdx.x], place = 0;
    if (threadIdx.x == 0) kept = 0;
    __syncthreads();
    if (value % 2 == 1) place = atomicAdd(&kept, 1);
    __syncthreads();
    if (threadIdx.x == 0) base = atomicAdd(count, kept);
    __syncthreads();
    if (value % 2 == 1) out[base + place] = value;
}

template <typename T, typename Fill>
T *filled(int count, Fill fill) {
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (int i = 0; i < count; i++) host[i] = fill(i);
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 20;
    int *in = filled<int>(n, [=](int i) { return (int)((i * 2654435761u >> 7) % 1000); });
    int *out = zeroed<int>(n);
    int *counts = zeroed<int>(2);

    keepByThread<<<n / 256, 256>>>(in, out, counts);
    keepByBlock<<<n / 256, 256>>>(in, out, counts + 1);

    int first;
    cudaMemcpy(&first, counts, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    cudaFree(counts);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
