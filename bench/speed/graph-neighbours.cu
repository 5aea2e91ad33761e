// One level of a breadth-first search over all edges, and the greatest label by atomicMax.
#include <stdio.h>
#include <stdlib.h>

#define DEGREE 8

__global__ void visit(const int *starts, const int *targets, const int *frontier, int *counts) {
    int node = blockIdx.x * blockDim.x + threadIdx.x;
    if (!frontier[node]) return;
    for (int e = starts[node]; e < starts[node + 1]; e++) atomicAdd(&counts[targets[e]], 1);
}

__global__ void pull(const int *starts, const int *targets, const int *frontier, int *counts) {
    int node = blockIdx.x * blockDim.x + threadIdx.x;
    for (int e = starts[node]; e < starts[node + 1]; e++)
        if (frontier[targets[e]]) {
            counts[node] = 1;
            break;
        }
}

__global__ void greatest(const int *targets, int *counts) {
    atomicMax(counts, targets[blockIdx.x * blockDim.x + threadIdx.x]);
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
    const int n = 1 << 17;
    int *starts = filled<int>(n + 1, [=](int i) { return i * DEGREE; });
    int *targets = filled<int>(n * DEGREE, [=](int i) { return (int)((i * 2654435761u >> 7) % n); });
    int *frontier = filled<int>(n, [=](int i) { return (int)(i % 5 == 0); });
    int *counts = zeroed<int>(n);

    visit<<<n / 256, 256>>>(starts, targets, frontier, counts);
    pull<<<n / 256, 256>>>(starts, targets, frontier, counts);
    greatest<<<n * DEGREE / 256, 256>>>(targets, counts);

    int first;
    cudaMemcpy(&first, counts, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(starts);
    cudaFree(targets);
    cudaFree(frontier);
    cudaFree(counts);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
