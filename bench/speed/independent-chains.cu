// Few threads, with one chain of dependent arithmetic each or four.
#include <cstdio>

__global__ void one(float *a, int r) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 4 * r; k++) v = v * 0.999f + 0.5f;
    a[i] = v;
}

__global__ void four(float *a, int r) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float p = a[i], q = p + 1, s = p + 2, t = p + 3;
    for (int k = 0; k < r; k++) {
        p = p * 0.999f + 0.5f;
        q = q * 0.999f + 0.5f;
        s = s * 0.999f + 0.5f;
        t = t * 0.999f + 0.5f;
    }
    a[i] = p + q + s + t;
}

__global__ void notUnrolled(float *a, int r) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
#pragma unroll 1
    for (int k = 0; k < 4 * r; k++) v = v * 0.999f + 0.5f;
    a[i] = v;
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
    const int n = 2048;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    one<<<n / 32, 32>>>(a, 1000);
    four<<<n / 32, 32>>>(a, 1000);
    notUnrolled<<<n / 32, 32>>>(a, 1000);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
