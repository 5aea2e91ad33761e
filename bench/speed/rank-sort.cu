// Each element counts the smaller ones, from global memory or from tiles.
#include <cstdio>

__global__ void direct(const float *a, int *r, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int c = 0;
    for (int j = 0; j < n; j++)
        if (a[j] < a[i] || (a[j] == a[i] && j < i)) c++;
    r[i] = c;
}

__global__ void tiled(const float *a, int *r, int n) {
    __shared__ float t[128];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int c = 0;
    float v = a[i];
    for (int b = 0; b < n; b += 128) {
        t[threadIdx.x] = a[b + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 128; j++) c += t[j] < v || (t[j] == v && b + j < i);
        __syncthreads();
    }
    r[i] = c;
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
    const int n = 2048;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    int *r = zeros<int>(n);
    direct<<<n / 128, 128>>>(a, r, n);
    tiled<<<n / 128, 128>>>(a, r, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
