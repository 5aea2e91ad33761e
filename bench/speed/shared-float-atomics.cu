// Block totals by shared atomics on floats and on integers, and by one thread.
#include <cstdio>

__global__ void floats(const float *a, float *o) {
    __shared__ float s;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (!threadIdx.x) s = 0;
    __syncthreads();
    atomicAdd(&s, a[i]);
    __syncthreads();
    if (!threadIdx.x) o[blockIdx.x] = s;
}

__global__ void integers(const float *a, float *o) {
    __shared__ int s;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (!threadIdx.x) s = 0;
    __syncthreads();
    atomicAdd(&s, int(a[i] * 100));
    __syncthreads();
    if (!threadIdx.x) o[blockIdx.x] = s;
}

__global__ void oneThread(const float *a, float *o) {
    __shared__ float s[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[threadIdx.x] = a[i];
    __syncthreads();
    if (threadIdx.x) return;
    float t = 0;
    for (int k = 0; k < blockDim.x; k++) t += s[k];
    o[blockIdx.x] = t;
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
    const int n = 1 << 20;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n / 256);
    floats<<<n / 256, 256>>>(a, o);
    integers<<<n / 256, 256>>>(a, o);
    oneThread<<<n / 256, 256>>>(a, o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
