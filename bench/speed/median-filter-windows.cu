// A median of nine by a sorting loop, and a mean of the same window.
#include <cstdio>

__global__ void median(const unsigned char *a, unsigned char *o, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (!x || !y || x == n - 1 || y == n - 1) return;
    int w[9], c = 0;
    for (int v = -1; v <= 1; v++)
        for (int u = -1; u <= 1; u++) w[c++] = a[(y + v) * n + x + u];
    for (int p = 1; p < 9; p++) {
        int v = w[p], q = p;
        while (q && w[q - 1] > v) {
            w[q] = w[q - 1];
            q--;
        }
        w[q] = v;
    }
    o[y * n + x] = w[4];
}

__global__ void network(const unsigned char *a, unsigned char *o, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (!x || !y || x == n - 1 || y == n - 1) return;
    int w[9], c = 0;
    for (int v = -1; v <= 1; v++)
        for (int u = -1; u <= 1; u++) w[c++] = a[(y + v) * n + x + u];
    for (int p = 0; p < 5; p++)
        for (int q = p + 1; q < 9; q++) {
            int l = min(w[p], w[q]);
            w[q] = max(w[p], w[q]);
            w[p] = l;
        }
    o[y * n + x] = w[4];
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
    auto *a = onDevice<unsigned char>(n * n, [](int i) { return i * 2654435761u >> 24; }),
         *o = zeros<unsigned char>(n * n);
    median<<<dim3(32, 32), dim3(16, 16)>>>(a, o, n);
    network<<<dim3(32, 32), dim3(16, 16)>>>(a, o, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
