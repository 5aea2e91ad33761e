// Each block sorts its keys with a bitonic network, in global memory and in shared memory.
#include <stdio.h>
#include <stdlib.h>

#define THREADS 256

__device__ void sortBlock(int *keys) {
    int t = threadIdx.x;
    for (int size = 2; size <= THREADS; size *= 2)
        for (int step = size / 2; step > 0; step /= 2) {
            int partner = t ^ step;
            if (partner > t) {
                int mine = keys[t], other = keys[partner];
                if ((mine > other) == ((t & size) == 0)) {
                    keys[t] = other;
                    keys[partner] = mine;
                }
            }
            __syncthreads();
        }
}

__global__ void sortGlobal(int *keys) {
    sortBlock(keys + blockIdx.x * THREADS);
}

__global__ void sortShared(int *keys) {
    __shared__ int local[THREADS];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    local[threadIdx.x] = keys[i];
    __syncthreads();
    sortBlock(local);
    keys[i] = local[threadIdx.x];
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

int main() {
    const int n = 1 << 17;
    int *a = filled<int>(n, [=](int i) { return (int)((i * 2654435761u >> 7) % 9973); });
    int *b = filled<int>(n, [=](int i) { return (int)((i * 2654435761u >> 7) % 9973); });

    sortGlobal<<<n / THREADS, THREADS>>>(a);
    sortShared<<<n / THREADS, THREADS>>>(b);

    int first;
    cudaMemcpy(&first, b, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
