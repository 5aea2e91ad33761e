// Chains of uneven length, in 32 and 64 bits.
#include <cstdio>

template <class T> __global__ void chain(int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    T v = i + 1;
    int s = 0;
    while (v != 1) {
        v = v % 2 ? 3 * v + 1 : v / 2;
        s++;
    }
    o[i] = s;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 16;
    int *o = zeros<int>(n);
    chain<unsigned><<<n / 256, 256>>>(o);
    chain<long long><<<n / 256, 256>>>(o);
    chain<long long><<<n / 4, 4>>>(o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
