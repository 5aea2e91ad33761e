// Each block reads its own row of a table, from constant or global memory.
#include <cstdio>

__constant__ float table[4096];

__global__ void smallTable(float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < n; k++) s += table[(blockIdx.x + k) % 16];
    o[i] = s;
}

__global__ void wholeTable(float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < n; k++) s += table[k] * i;
    o[i] = s;
}

__global__ void ownRow(float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < 64; k++) s += table[blockIdx.x % 64 * 64 + k] * i;
    o[i] = s;
}

__global__ void inGlobal(const float *t, float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < n; k++) s += t[k] * i;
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
    const int n = 1 << 16;
    float *o = zeros<float>(n);
    float *t = onDevice<float>(4096, [](int i) { return i % 100 * 0.01f; });
    smallTable<<<n / 256, 256>>>(o, 64);
    wholeTable<<<n / 1024, 256>>>(o, 1024);
    ownRow<<<n / 256, 256>>>(o);
    inGlobal<<<n / 1024, 256>>>(t, o, 1024);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
