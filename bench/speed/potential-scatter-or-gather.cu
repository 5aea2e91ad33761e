// Charges add to a grid by atomics, or each point gathers them.
#include <cstdio>

__global__ void scatter(const float *q, float *g, int points) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int p = 0; p < points; p++) atomicAdd(&g[p], q[i] * rsqrtf(1.0f + (p - i) * (p - i)));
}

__global__ void gather(const float *q, float *g, int charges) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = 0;
    for (int c = 0; c < charges; c++) s += q[c] * rsqrtf(1.0f + (c - i) * (c - i));
    g[i] = s;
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
    const int charges = 512, points = 2048;
    float *q = onDevice<float>(charges, [](int i) { return i % 100 * 0.01f; });
    float *g = zeros<float>(points);
    scatter<<<charges / 128, 128>>>(q, g, points);
    gather<<<points / 128, 128>>>(q, g, charges);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
