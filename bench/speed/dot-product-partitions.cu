// A dot product where each thread takes a run of its own, and where threads take turns.
#include <stdio.h>
#include <stdlib.h>

#define THREADS 256

__device__ void addUp(float value, float *total) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = value;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (threadIdx.x < step) partial[threadIdx.x] += partial[threadIdx.x + step];
        __syncthreads();
    }
    if (threadIdx.x == 0) atomicAdd(total, partial[0]);
}

__global__ void dotByRuns(const float *a, const float *b, float *total, int each) {
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    float sum = 0.0f;
    for (int i = first; i < first + each; i++) sum += a[i] * b[i];
    addUp(sum, total);
}

__global__ void dotByTurns(const float *a, const float *b, float *total, int n) {
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += a[i] * b[i];
    addUp(sum, total);
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 21, blocks = 256;
    float *a = zeroed<float>(n);
    float *b = zeroed<float>(n);
    float *total = zeroed<float>(1);

    dotByRuns<<<blocks, THREADS>>>(a, b, total, n / blocks / THREADS);
    dotByTurns<<<blocks, THREADS>>>(a, b, total, n);

    float first;
    cudaMemcpy(&first, total, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    cudaFree(total);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
