// A sliding window kept in an array indexed by a variable, or in registers.
#include <cstdio>

__global__ void indexed(const float *a, float *o, int n, int w) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float win[8] = {}, s = 0;
    for (int k = 0; k < 32; k++) {
        int at = k % w;
        s -= win[at];
        win[at] = a[k * n + i];
        s += win[at] * 2;
    }
    o[i] = s;
}

__global__ void inRegisters(const float *a, float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float win[8] = {}, s = 0;
#pragma unroll
    for (int k = 0; k < 32; k++) {
        s -= win[k % 8];
        win[k % 8] = a[k * n + i];
        s += win[k % 8] * 2;
    }
    o[i] = s;
}

__global__ void largeCopy(const float *a, float *o, int n, int len) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float t[256], s = 0;
    for (int k = 0; k < len; k++) t[k] = a[i] + k;
    for (int k = 0; k < len; k++) s += t[k] * t[len - 1 - k];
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
    const int n = 1 << 15;
    float *a = onDevice<float>(n * 32, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n);
    indexed<<<n / 256, 256>>>(a, o, n, 8);
    inRegisters<<<n / 256, 256>>>(a, o, n);
    largeCopy<<<n / 256, 256>>>(a, o, n, 256);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
