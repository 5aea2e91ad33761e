// A pattern sought with an early exit, without one, and by threads that each take a long stretch.
#include <cstdio>

__global__ void earlyExit(const char *t, const char *p, int m, int *hits) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int k = 0;
    while (k < m && t[i + k] == p[k]) k++;
    if (k == m) atomicAdd(hits, 1);
}

__global__ void everyByte(const char *t, const char *p, int m, int *hits) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int same = 1;
    for (int k = 0; k < m; k++) same &= t[i + k] == p[k];
    if (same) atomicAdd(hits, 1);
}

__global__ void stretches(const char *t, const char *p, int m, int *hits) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int s = i * 128; s < i * 128 + 128; s++) {
        int k = 0;
        while (k < m && t[s + k] == p[k]) k++;
        if (k == m) atomicAdd(hits, 1);
    }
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
    const int n = 1 << 20;
    char *t = onDevice<char>(n + 32, [](int i) { return 'a' + (i * 2654435761u >> 16) % 26; });
    int *hits = zeros<int>(1);
    earlyExit<<<n / 256, 256>>>(t, t + 999, 32, hits);
    everyByte<<<n / 256, 256>>>(t, t + 999, 32, hits);
    stretches<<<n / 128 / 128, 128>>>(t, t + 999, 32, hits);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
