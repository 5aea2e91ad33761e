// An operation chosen by a function pointer, a switch or a template.
#include <cstdio>

__device__ float plus(float a, float b) { return a + b; }

__device__ float larger(float a, float b) { return a > b ? a : b; }

__device__ float (*operations[2])(float, float) = {plus, larger};

__global__ void byPointer(float *a, int which) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    auto f = operations[which];
    float v = a[i];
    for (int k = 0; k < 64; k++) v = f(v, k);
    a[i] = v;
}

__global__ void byBranch(float *a, int which) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < 64; k++) v = which ? larger(v, k) : plus(v, k);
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
    const int n = 1 << 18;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    byPointer<<<n / 256, 256>>>(a, 0);
    byBranch<<<n / 256, 256>>>(a, 0);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
