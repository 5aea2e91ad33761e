// Block sums by a tree in global memory, with neighbours or halves, and eight to a thread.
#include <cstdio>

__global__ void neighbours(int *a) {
    int t = threadIdx.x, *b = a + blockIdx.x * blockDim.x;
    for (int s = 1; s < blockDim.x; s *= 2) {
        if (t % (2 * s) == 0) b[t] += b[t + s];
        __syncthreads();
    }
}

__global__ void packed(int *a) {
    int t = threadIdx.x, *b = a + blockIdx.x * blockDim.x;
    for (int s = 1; s < blockDim.x; s *= 2) {
        int k = 2 * s * t;
        if (k < blockDim.x) b[k] += b[k + s];
        __syncthreads();
    }
}

__global__ void halves(int *a) {
    int t = threadIdx.x, *b = a + blockIdx.x * blockDim.x;
    for (int s = blockDim.x / 2; s; s /= 2) {
        if (t < s) b[t] += b[t + s];
        __syncthreads();
    }
}

__global__ void eightEach(int *a) {
    int t = threadIdx.x, *b = a + blockIdx.x * blockDim.x * 8, v = 0;
    for (int k = 0; k < 8; k++) v += b[t + k * blockDim.x];
    b[t] = v;
    __syncthreads();
    for (int s = blockDim.x / 2; s; s /= 2) {
        if (t < s) b[t] += b[t + s];
        __syncthreads();
    }
}

template <class T> T *zeros(int n) {
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 20;
    int *a = zeros<int>(n);
    neighbours<<<n / 512, 512>>>(a);
    packed<<<n / 512, 512>>>(a);
    halves<<<n / 512, 512>>>(a);
    eightEach<<<n / 4096, 512>>>(a);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
