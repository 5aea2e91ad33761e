// Remainders by a variable, a constant and a mask.
#include <cstdio>

__global__ void byVariable(unsigned *o, unsigned m) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned v = i;
    for (int k = 0; k < 128; k++) v = (v * 75 + k) % m;
    o[i] = v;
}

__global__ void byConstant(unsigned *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned v = i;
    for (int k = 0; k < 128; k++) v = (v * 75 + k) % 65537;
    o[i] = v;
}

__global__ void byLong(unsigned *o, unsigned long long m) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long v = i;
    for (int k = 0; k < 128; k++) v = (v * 1103515245 + k) % m;
    o[i] = v;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 17;
    unsigned *o = zeros<unsigned>(n);
    byVariable<<<n / 256, 256>>>(o, 65537);
    byConstant<<<n / 256, 256>>>(o);
    byLong<<<n / 256, 256>>>(o, 1000000007);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
