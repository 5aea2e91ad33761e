// Matches counted by an atomic each, by ballots, and by a counting barrier.
#include <cstdio>

__global__ void each(const float *a, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (a[i] > 0.5f) atomicAdd(c, 1.0f);
}

__global__ void byBallot(const float *a, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int n = __popc(__ballot_sync(~0u, a[i] > 0.5f));
    if (i % 32 == 0) atomicAdd(c, (float)n);
}

__global__ void byBarrier(const float *a, float *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int n = __syncthreads_count(a[i] > 0.5f);
    if (!threadIdx.x) atomicAdd(c, (float)n);
}

__global__ void eachLong(const float *a, unsigned long long *c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (a[i] > 0.5f) atomicAdd(c, 1ull);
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
    const int n = 1 << 19;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    float *c = zeros<float>(1);
    auto *l = zeros<unsigned long long>(1);
    each<<<n / 256, 256>>>(a, c);
    byBallot<<<n / 256, 256>>>(a, c);
    byBarrier<<<n / 256, 256>>>(a, c);
    eachLong<<<n / 256, 256>>>(a, l);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
