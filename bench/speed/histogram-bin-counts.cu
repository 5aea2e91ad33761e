// Global atomics on 8, 1,024 and 262,144 bins, and shared atomics on 8.
#include <stdio.h>
#include <stdlib.h>

__global__ void countGlobal(const int *keys, unsigned *bins, int mask) {
    atomicAdd(&bins[keys[blockIdx.x * blockDim.x + threadIdx.x] & mask], 1);
}

__global__ void countShared(const int *keys, unsigned *bins) {
    __shared__ unsigned local[8];
    if (threadIdx.x < 8) local[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&local[keys[blockIdx.x * blockDim.x + threadIdx.x] & 7], 1);
    __syncthreads();
    if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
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
    const int n = 1 << 19, most = 1 << 18;
    int *keys = filled<int>(n, [=](int i) { return (int)((i * 2654435761u >> 7) % most); });
    unsigned *bins = zeroed<unsigned>(most);

    countGlobal<<<n / 256, 256>>>(keys, bins, 7);
    countGlobal<<<n / 256, 256>>>(keys, bins, 1023);
    countGlobal<<<n / 256, 256>>>(keys, bins, most - 1);
    countShared<<<n / 256, 256>>>(keys, bins);

    unsigned first;
    cudaMemcpy(&first, bins, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(keys);
    cudaFree(bins);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
