// Block sums that add while loading, that work in global memory, and that loop over many elements first.
#include <stdio.h>
#include <stdlib.h>

#define THREADS 256

__global__ void addWhileLoading(const int *in, int *sums) {
    __shared__ int partial[THREADS];
    int t = threadIdx.x, i = blockIdx.x * 2 * THREADS + t;
    partial[t] = in[i] + in[i + THREADS];
    __syncthreads();
    for (int step = 1; step < blockDim.x; step *= 2) {
        int at = 2 * step * t;
        if (at < blockDim.x) partial[at] += partial[at + step];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}

__global__ void inGlobalMemory(int *in, int *sums) {
    int t = threadIdx.x, *mine = in + blockIdx.x * blockDim.x;
    for (int step = 1; step < blockDim.x; step *= 2) {
        if (t % (2 * step) == 0) mine[t] += mine[t + step];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = mine[0];
}

__global__ void manyEach(const int *in, int *sums, int n) {
    int total = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * THREADS) total += in[i];
    for (int step = 16; step > 0; step /= 2) total += __shfl_down_sync(0xffffffff, total, step);
    if (threadIdx.x % 32 == 0) atomicAdd(sums, total);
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
    int *in = zeroed<int>(n);
    int *sums = zeroed<int>(n / THREADS);

    addWhileLoading<<<n / THREADS / 2, THREADS>>>(in, sums);
    inGlobalMemory<<<n / THREADS, THREADS>>>(in, sums);
    manyEach<<<256, THREADS>>>(in, sums, n);

    int first;
    cudaMemcpy(&first, sums, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(sums);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
