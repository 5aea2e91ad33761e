// Set bits counted one by one, by clearing the lowest, and by the intrinsic.
#include <cstdio>

__global__ void eachBit(const unsigned *a, int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int c = 0;
    for (unsigned v = a[i]; v; v >>= 1) c += v & 1;
    o[i] = c;
}

__global__ void lowestBit(const unsigned *a, int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int c = 0;
    for (unsigned v = a[i]; v; v &= v - 1) c++;
    o[i] = c;
}

__global__ void intrinsic(const unsigned *a, int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i] = __popc(a[i]);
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
    auto *a = onDevice<unsigned>(n, [](int i) { return i * 2654435761u; });
    int *o = zeros<int>(n);
    eachBit<<<n / 256, 256>>>(a, o);
    lowestBit<<<n / 256, 256>>>(a, o);
    intrinsic<<<n / 256, 256>>>(a, o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
