// Values reached through links, and by index.
#include <cstdio>

__global__ void chase(const int *next, int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int p = i;
    for (int k = 0; k < 64; k++) p = next[p];
    o[i] = p;
}

__global__ void byIndex(const int *next, int *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int s = 0;
    for (int k = 0; k < 64; k++) s += next[k * n + i];
    o[i] = s;
}

template <class T, class F> T *onDevice(int n, F valueAt) {
    T *host = new T[n], *device;
    for (int i = 0; i < n; i++) host[i] = valueAt(i);
    cudaMalloc(&device, n * sizeof(T));
    cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
    delete[] host;
    return device;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 20, threads = n / 64;
    int *next = onDevice<int>(n, [](int i) { return (i * 1664525u + 1013904223u) % (1 << 20); });
    int *o = zeros<int>(threads);
    chase<<<threads / 128, 128>>>(next, o);
    byIndex<<<threads / 128, 128>>>(next, o, threads);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
