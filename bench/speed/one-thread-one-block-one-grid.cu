// A vector sum by one thread, one block, one thread a block and a full grid.
#include <cstdio>

__global__ void add(const float *a, const float *b, float *c, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) c[i] = a[i] + b[i];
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
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *b = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *c = zeros<float>(n);
    add<<<1, 1>>>(a, b, c, n);
    add<<<1, 32>>>(a, b, c, n);
    add<<<1, 256>>>(a, b, c, n);
    add<<<n, 1>>>(a, b, c, n);
    add<<<n / 256, 256>>>(a, b, c, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
