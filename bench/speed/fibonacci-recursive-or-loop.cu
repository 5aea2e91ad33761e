// Small Fibonacci numbers by recursion and by a loop.
#include <cstdio>

__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

__global__ void recursive(int *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    o[i] = fib(n);
}

__global__ void looped(int *o, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int a = 0, b = 1;
    for (int k = 0; k < n; k++) {
        int c = a + b;
        a = b;
        b = c;
    }
    o[i] = a;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 14;
    int *o = zeros<int>(n);
    recursive<<<n / 128, 128>>>(o, 11);
    looped<<<n / 128, 128>>>(o, 11);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
