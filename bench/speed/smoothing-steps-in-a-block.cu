// Many steps on a short rod, kept in global memory, in shared memory or in registers.
#include <cstdio>

__global__ void inGlobal(float *a, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int b = i - threadIdx.x, t = threadIdx.x;
    for (int s = 0; s < steps; s++) {
        float v = (a[b + (t + 31) % 32] + a[b + (t + 1) % 32]) / 2;
        __syncthreads();
        a[i] = v;
        __syncthreads();
    }
}

__global__ void inShared(float *a, int steps) {
    __shared__ float r[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    r[t] = a[i];
    __syncthreads();
    for (int s = 0; s < steps; s++) {
        float v = (r[(t + 31) % 32] + r[(t + 1) % 32]) / 2;
        __syncthreads();
        r[t] = v;
        __syncthreads();
    }
    a[i] = r[t];
}

__global__ void inRegisters(float *a, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    float v = a[i];
    for (int s = 0; s < steps; s++) v = (__shfl_sync(~0u, v, t + 31) + __shfl_sync(~0u, v, t + 1)) / 2;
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
    const int n = 1 << 14;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    inGlobal<<<n / 32, 32>>>(a, 200);
    inShared<<<n / 32, 32>>>(a, 200);
    inRegisters<<<n / 32, 32>>>(a, 200);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
