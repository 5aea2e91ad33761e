// Each thread searches a sorted array, for neighbouring keys and for random ones.
#include <stdio.h>
#include <stdlib.h>

__global__ void search(const int *sorted, const int *keys, int *places, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i], low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key) low = middle + 1;
        else high = middle;
    }
    places[i] = low;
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
    const int n = 1 << 19, queries = 1 << 17;
    int *sorted = filled<int>(n, [=](int i) { return i; });
    int *near = filled<int>(queries, [=](int i) { return 4 * i; });
    int *far = filled<int>(queries, [=](int i) { return (int)((i * 2654435761u >> 7) % n); });
    int *places = zeroed<int>(queries);

    search<<<queries / 256, 256>>>(sorted, near, places, n);
    search<<<queries / 256, 256>>>(sorted, far, places, n);

    int first;
    cudaMemcpy(&first, places, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(sorted);
    cudaFree(near);
    cudaFree(far);
    cudaFree(places);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
