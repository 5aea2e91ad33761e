// A table in constant memory read at one index, or at 32, and the same from shared memory.
#include <cstdio>

__constant__ float table[256];

__global__ void uniform(float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < 64; k++) s += table[(blockIdx.x + k * 3) % 256];
    o[i] = s;
}

__global__ void scattered(float *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int k = 0; k < 64; k++) s += table[(threadIdx.x + k * 3) % 256];
    o[i] = s;
}

__global__ void staged(float *o) {
    __shared__ float t[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    t[threadIdx.x] = table[threadIdx.x];
    __syncthreads();
    float s = 0;
    for (int k = 0; k < 64; k++) s += t[(threadIdx.x + k * 3) % 256];
    o[i] = s;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 17;
    float *o = zeros<float>(n);
    uniform<<<n / 256, 256>>>(o);
    scattered<<<n / 256, 256>>>(o);
    staged<<<n / 256, 256>>>(o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
