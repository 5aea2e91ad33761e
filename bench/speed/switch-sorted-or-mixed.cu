// Eight kinds of item, mixed within warps or sorted by kind.
#include <cstdio>

__global__ void work(const int *kind, float *a) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = a[i];
    switch (kind[i]) {
    case 0:
        for (int k = 0; k < 100; k++) v = v * 0.5f + 1;
        break;
    case 1:
        for (int k = 0; k < 100; k++) v = v * v * 0.1f + 0.2f;
        break;
    case 2:
        for (int k = 0; k < 20; k++) v = sqrtf(v + 2);
        break;
    case 3:
        for (int k = 0; k < 20; k++) v = 1 / (v + 1);
        break;
    case 4:
        for (int k = 0; k < 20; k++) v = expf(-v);
        break;
    case 5:
        for (int k = 0; k < 20; k++) v = logf(v + 2);
        break;
    case 6:
        for (int k = 0; k < 20; k++) v = cosf(v);
        break;
    default:
        for (int k = 0; k < 20; k++) v = tanhf(v + 1);
    }
    a[i] = v;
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
    const int n = 1 << 18;
    float *a = onDevice<float>(n, [](int i) { return i % 100 * 0.01f; });
    int *mixed = onDevice<int>(n, [](int i) { return i % 8; }),
        *sorted = onDevice<int>(n, [](int i) { return i >> 15; });
    work<<<n / 256, 256>>>(mixed, a);
    work<<<n / 256, 256>>>(sorted, a);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
