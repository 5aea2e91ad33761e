// A copy that is aligned, shifted by one, reversed, or shuffled within lines.
#include <cstdio>

__global__ void aligned(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i] = a[i];
}

__global__ void shifted(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i + 1] = a[i + 1];
}

__global__ void reversed(const float *a, float *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[n - 1 - i] = a[i];
}

__global__ void bitReversed(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[__brev(i) >> 11] = a[i];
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
    const int n = 1 << 21;
    float *a = onDevice<float>(n + 1, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n + 1);
    aligned<<<n / 256, 256>>>(a, o);
    shifted<<<n / 256, 256>>>(a, o);
    reversed<<<n / 256, 256>>>(a, o, n);
    bitReversed<<<n / 256, 256>>>(a, o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
