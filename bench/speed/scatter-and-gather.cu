// A random permutation applied by reading, applied by writing, and not at all.
#include <stdio.h>
#include <stdlib.h>

__global__ void gather(const float *in, float *out, const int *order) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[order[i]];
}

__global__ void scatter(const float *in, float *out, const int *order) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[order[i]] = in[i];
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
    float *in = zeroed<float>(n);
    float *out = zeroed<float>(n);
    int *shuffled = filled<int>(n, [=](int i) { return (int)(i * 40503u % n); });
    int *sorted = filled<int>(n, [=](int i) { return i; });

    gather<<<n / 256, 256>>>(in, out, shuffled);
    scatter<<<n / 256, 256>>>(in, out, shuffled);
    gather<<<n / 256, 256>>>(in, out, sorted);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    cudaFree(shuffled);
    cudaFree(sorted);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
