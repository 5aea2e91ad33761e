// All distances, with points as rows, as columns, or staged in shared memory.
#include <cstdio>

__global__ void rows(const float *p, float *o, int n, int d) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float s = 0;
    for (int k = 0; k < d; k++) {
        float e = p[x * d + k] - p[y * d + k];
        s += e * e;
    }
    o[y * n + x] = sqrtf(s);
}

__global__ void columns(const float *p, float *o, int n, int d) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float s = 0;
    for (int k = 0; k < d; k++) {
        float e = p[k * n + x] - p[k * n + y];
        s += e * e;
    }
    o[y * n + x] = sqrtf(s);
}

__global__ void staged(const float *p, float *o, int n) {
    __shared__ float a[32][32], b[32][32];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;
    a[ty][tx] = p[(x - tx + ty) * 32 + tx];
    b[ty][tx] = p[y * 32 + tx];
    __syncthreads();
    float s = 0;
    for (int k = 0; k < 32; k++) {
        float e = a[tx][k] - b[ty][k];
        s += e * e;
    }
    o[y * n + x] = sqrtf(s);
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
    const int n = 512;
    float *p = onDevice<float>(n * 32, [](int i) { return i % 100 * 0.01f; });
    float *o = zeros<float>(n * n);
    dim3 grid(16, 16), block(32, 32);
    rows<<<grid, block>>>(p, o, n, 32);
    columns<<<grid, block>>>(p, o, n, 32);
    staged<<<grid, block>>>(p, o, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
