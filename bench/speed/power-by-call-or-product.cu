// A cube by pow, by powf and by multiplying, many times over.
#include <cstdio>

__global__ void byPow(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < 16; k++) s += pow((double)a[i] + k, 2.5);
    o[i] = s;
}

__global__ void byPowf(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < 16; k++) s += powf(a[i] + k, 2.5f);
    o[i] = s;
}

__global__ void bySqrt(const float *a, float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < 16; k++) {
        float x = a[i] + k;
        s += x * x * sqrtf(x);
    }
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
    const int n = 1 << 18;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n);
    byPow<<<n / 256, 256>>>(a, o);
    byPowf<<<n / 256, 256>>>(a, o);
    bySqrt<<<n / 256, 256>>>(a, o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
