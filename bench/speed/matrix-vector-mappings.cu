// A matrix times a vector with a thread, a warp or a block for each row.
#include <cstdio>

__global__ void byThread(const float *m, const float *v, float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int j = 0; j < n; j++) s += m[i * n + j] * v[j];
    o[i] = s;
}

__global__ void byWarp(const float *m, const float *v, float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int r = i / 32;
    float s = 0;
    for (int j = i % 32; j < n; j += 32) s += m[r * n + j] * v[j];
    for (int d = 16; d; d /= 2) s += __shfl_down_sync(~0u, s, d);
    if (i % 32 == 0) o[r] = s;
}

__global__ void byAtomics(const float *m, const float *v, float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&o[i / n], m[i] * v[i % n]);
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
    const int n = 1024;
    float *m = onDevice<float>(n * n, [](int i) { return i % 100 * 0.01f; });
    float *v = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n);
    byThread<<<n / 128, 128>>>(m, v, o, n);
    byWarp<<<n / 4, 128>>>(m, v, o, n);
    byAtomics<<<n * n / 256, 256>>>(m, v, o, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
