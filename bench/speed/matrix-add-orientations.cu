// Two matrices added by rows, by columns, and with x and y swapped.
#include <cstdio>

__global__ void rowEach(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = 0; j < n; j++) c[i * n + j] = a[i * n + j] + b[i * n + j];
}

__global__ void columnEach(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = 0; j < n; j++) c[j * n + i] = a[j * n + i] + b[j * n + i];
}

__global__ void elementEach(const float *a, const float *b, float *c, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    c[y * n + x] = a[y * n + x] + b[y * n + x];
}

__global__ void swapped(const float *a, const float *b, float *c, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    c[x * n + y] = a[x * n + y] + b[x * n + y];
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
    float *a = onDevice<float>(n * n, [](int i) { return i % 100 * 0.01f; });
    float *b = onDevice<float>(n * n, [](int i) { return i % 100 * 0.01f; });
    float *c = zeros<float>(n * n);
    rowEach<<<n / 256, 256>>>(a, b, c, n);
    columnEach<<<n / 256, 256>>>(a, b, c, n);
    elementEach<<<dim3(32, 32), dim3(32, 32)>>>(a, b, c, n);
    swapped<<<dim3(32, 32), dim3(32, 32)>>>(a, b, c, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
