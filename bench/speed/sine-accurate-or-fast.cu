// Sums of sines by the library, the intrinsic and in double.
#include <cstdio>

__global__ void accurate(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = a[i], s = 0;
    for (int k = 1; k <= 64; k++) s += sinf(x * k);
    o[i] = s;
}

__global__ void fast(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = a[i], s = 0;
    for (int k = 1; k <= 64; k++) s += __sinf(x * k);
    o[i] = s;
}

__global__ void wide(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double x = a[i], s = 0;
    for (int k = 1; k <= 64; k++) s += sin(x * k);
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
    const int n = 1 << 17;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n);
    accurate<<<n / 256, 256>>>(a, o);
    fast<<<n / 256, 256>>>(a, o);
    wide<<<n / 256, 256>>>(a, o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
