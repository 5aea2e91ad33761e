// Each thread sums a strided run, with its loop unrolled or kept rolled.
#include <cstdio>

__global__ void rolled(const float *a, float *o, int n, int each) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
#pragma unroll 1
    for (int k = 0; k < each; k++) s += a[k * n + i];
    o[i] = s;
}

__global__ void byEight(const float *a, float *o, int n, int each) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
#pragma unroll 8
    for (int k = 0; k < each; k++) s += a[k * n + i];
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
    const int n = 1 << 13;
    float *a = onDevice<float>(n * 128, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n);
    rolled<<<n / 256, 256>>>(a, o, n, 128);
    byEight<<<n / 256, 256>>>(a, o, n, 128);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
