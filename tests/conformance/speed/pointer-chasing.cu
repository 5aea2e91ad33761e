// One warp follows a list: a short one, a long one, and a short one in shared memory.
#include <stdio.h>
#include <stdlib.h>

#define SHORT 1024

__global__ void chaseGlobal(const int *next, int *out, int hops) {
    int at = 0;
    for (int k = 0; k < hops; k++) at = next[at];
    out[threadIdx.x] = at;
}

__global__ void chaseShared(const int *next, int *out, int hops) {
    __shared__ int local[SHORT];
    for (int i = threadIdx.x; i < SHORT; i += blockDim.x) local[i] = next[i];
    __syncthreads();
    int at = 0;
    for (int k = 0; k < hops; k++) at = local[at];
    out[threadIdx.x] = at;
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
    const int n = 1 << 18, hops = 4000;
    int *small = filled<int>(SHORT, [=](int i) { return (i + 37) % SHORT; });
    int *large = filled<int>(n, [=](int i) { return (i + 4099) % n; });
    int *out = zeroed<int>(32);

    chaseGlobal<<<1, 32>>>(small, out, hops);
    chaseGlobal<<<1, 32>>>(large, out, hops);
    chaseShared<<<1, 32>>>(small, out, hops);

    int first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(small);
    cudaFree(large);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
