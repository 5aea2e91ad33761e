// Atomic counts on one counter, on neighbouring ones, and on ones a line apart.
#include <cstdio>

__global__ void count(int *c, int counters, int apart) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&c[i % counters * apart], 1);
}

__global__ void countByBlock(float *c) { atomicAdd(&c[blockIdx.x % 32 * 64], 1.0f); }

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 19;
    int *c = zeros<int>(65536);
    float *f = zeros<float>(2048);
    count<<<n / 256, 256>>>(c, 1, 1);
    count<<<n / 256, 256>>>(c, 4, 1);
    count<<<n / 256, 256>>>(c, 32, 1);
    count<<<n / 256, 256>>>(c, 32, 32);
    count<<<n / 256, 256>>>(c, 1024, 64);
    countByBlock<<<n / 256, 256>>>(f);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
