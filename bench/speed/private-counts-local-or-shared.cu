// Each thread counts into its own array, indexed by data, in local or shared memory.
#include <cstdio>

__global__ void inLocal(const int *a, int *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int c[32] = {};
    for (int k = 0; k < 32; k++) c[a[k * n + i] & 31]++;
    int b = 0;
    for (int k = 0; k < 32; k++) b = max(b, c[k]);
    o[i] = b;
}

__global__ void inShared(const int *a, int *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ int c[32][128];
    int t = threadIdx.x;
    for (int k = 0; k < 32; k++) c[k][t] = 0;
    for (int k = 0; k < 32; k++) c[a[k * n + i] & 31][t]++;
    int b = 0;
    for (int k = 0; k < 32; k++) b = max(b, c[k][t]);
    o[i] = b;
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
    const int n = 1 << 16;
    int *a = onDevice<int>(32 * n, [](int i) { return i * 2654435761u >> 20; });
    int *o = zeros<int>(n);
    inLocal<<<n / 128, 128>>>(a, o, n);
    inShared<<<n / 128, 128>>>(a, o, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
