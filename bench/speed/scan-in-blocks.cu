// Prefix sums of each block: by doubling, by a tree with bank conflicts, and by shuffles.
#include <stdio.h>
#include <stdlib.h>

#define THREADS 512

__global__ void scanDoubling(const int *in, int *out) {
    __shared__ int sums[THREADS];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[t] = in[i];
    for (int step = 1; step < THREADS; step *= 2) {
        __syncthreads();
        int left = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += left;
    }
    out[i] = sums[t];
}

__global__ void scanTree(const int *in, int *out) {
    __shared__ int sums[THREADS];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[t] = in[i];
    for (int step = 1; step < THREADS; step *= 2) {
        __syncthreads();
        int at = (t + 1) * 2 * step - 1;
        if (at < THREADS) sums[at] += sums[at - step];
    }
    for (int step = THREADS / 4; step > 0; step /= 2) {
        __syncthreads();
        int at = (t + 1) * 2 * step - 1;
        if (at + step < THREADS) sums[at + step] += sums[at];
    }
    __syncthreads();
    out[i] = sums[t];
}

__device__ int scanWarp(int value, int lane) {
    for (int step = 1; step < 32; step *= 2) {
        int left = __shfl_up_sync(0xffffffff, value, step);
        if (lane >= step) value += left;
    }
    return value;
}

__global__ void scanShuffled(const int *in, int *out) {
    __shared__ int totals[THREADS / 32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = scanWarp(in[i], lane);
    if (lane == 31) totals[warp] = value;
    __syncthreads();
    if (warp == 0) {
        int total = scanWarp(lane < THREADS / 32 ? totals[lane] : 0, lane);
        if (lane < THREADS / 32) totals[lane] = total;
    }
    __syncthreads();
    out[i] = warp > 0 ? value + totals[warp - 1] : value;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 19;
    int *in = zeroed<int>(n);
    int *out = zeroed<int>(n);

    scanDoubling<<<n / THREADS, THREADS>>>(in, out);
    scanTree<<<n / THREADS, THREADS>>>(in, out);
    scanShuffled<<<n / THREADS, THREADS>>>(in, out);

    int first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
