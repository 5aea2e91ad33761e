// The same arithmetic with no barrier and with one in each round, in small and large blocks.
#include <cstdio>

__global__ void alone(float *a, int r) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < r; k++) v = v * 0.9f + 1;
    a[i] = v;
}

__global__ void together(float *a, int r) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    for (int k = 0; k < r; k++) {
        v = v * 0.9f + 1;
        __syncthreads();
    }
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
    const int n = 1 << 17;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    alone<<<n / 256, 256>>>(a, 256);
    together<<<n / 64, 64>>>(a, 256);
    together<<<n / 1024, 1024>>>(a, 256);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
