// A cipher over bytes, one or sixteen to a thread, or in a long run each.
#include <cstdio>

__global__ void oneByte(unsigned char *t) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    t[i] ^= 0x5a;
}

__global__ void sixteenBytes(uint4 *t) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint4 v = t[i];
    v.x ^= 0x5a5a5a5a;
    v.y ^= 0x5a5a5a5a;
    v.z ^= 0x5a5a5a5a;
    v.w ^= 0x5a5a5a5a;
    t[i] = v;
}

__global__ void longRun(unsigned char *t, int each) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < each; k++) t[i * each + k] ^= 0x5a;
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 22;
    auto *t = zeros<unsigned char>(n);
    oneByte<<<n / 256, 256>>>(t);
    sixteenBytes<<<n / 4096, 256>>>((uint4 *)t);
    longRun<<<n / 65536, 256>>>(t, 256);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
