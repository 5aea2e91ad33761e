// Coefficients from global memory, constant memory and an argument, and by powf.
#include <cstdio>

__constant__ float fixed[32];

__global__ void fromGlobal(float *a, const float *c, int d) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = a[i], s = 0;
    for (int k = 0; k < d; k++) s = s * x + c[k];
    a[i] = s;
}

__global__ void fromConstant(float *a, int d) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = a[i], s = 0;
    for (int k = 0; k < d; k++) s = s * x + fixed[k];
    a[i] = s;
}

__global__ void byPowers(float *a, const float *c, int d) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = a[i] + 0.5f, s = 0;
    for (int k = 0; k < d; k++) s += c[k] * powf(x, k);
    a[i] = s;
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
    float *c = onDevice<float>(32, [](int i) { return i % 100 * 0.01f; });
    fromGlobal<<<n / 256, 256>>>(a, c, 32);
    fromConstant<<<n / 256, 256>>>(a, 32);
    byPowers<<<n / 256, 256>>>(a, c, 32);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
