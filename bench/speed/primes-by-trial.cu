// Trial division up to the number's half, and up to its root.
#include <cstdio>

__global__ void toHalf(int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int p = i > 1;
    for (int d = 2; d <= i / 2; d++)
        if (i % d == 0) {
            p = 0;
            break;
        }
    o[i] = p;
}

__global__ void toRoot(int *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int p = i > 1;
    for (int d = 2; d * d <= i; d++)
        if (i % d == 0) {
            p = 0;
            break;
        }
    o[i] = p;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 13;
    int *o = zeros<int>(n);
    toHalf<<<n / 256, 256>>>(o);
    toRoot<<<n / 256, 256>>>(o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
