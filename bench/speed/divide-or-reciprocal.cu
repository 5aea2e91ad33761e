// Scaling by division, by a reciprocal, and with double literals.
#include <cstdio>

__global__ void divide(float *a, float d) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 64; k++) v = v / d + 1.0f;
    a[i] = v;
}

__global__ void multiply(float *a, float d) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i], r = 1 / d;
    for (int k = 0; k < 64; k++) v = v * r + 1.0f;
    a[i] = v;
}

__global__ void doubleLiterals(float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 64; k++) v = v * 0.3 + 1.0;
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
    const int n = 1 << 19;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    divide<<<n / 256, 256>>>(a, 3.3f);
    multiply<<<n / 256, 256>>>(a, 3.3f);
    doubleLiterals<<<n / 256, 256>>>(a);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
