// The largest value by a compare-and-swap loop, by atomicMax, and after a look.
#include <cstdio>

__global__ void byCas(const int *a, int *m) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = a[i], old = *m;
    while (old < v) {
        int seen = atomicCAS(m, old, v);
        if (seen == old) break;
        old = seen;
    }
}

__global__ void byAtomic(const int *a, int *m) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicMax(m, a[i]);
}

__global__ void byBlock(const int *a, int *m) {
    __shared__ int b;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (!threadIdx.x) b = 0;
    __syncthreads();
    atomicMax(&b, a[i]);
    __syncthreads();
    if (!threadIdx.x) atomicMax(m, b);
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
    int *a = onDevice<int>(n, [](int i) { return i * 2654435761u >> 12; });
    int *m = zeros<int>(3);
    byCas<<<n / 256, 256>>>(a, m);
    byAtomic<<<n / 256, 256>>>(a, m + 1);
    byBlock<<<n / 256, 256>>>(a, m + 2);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
