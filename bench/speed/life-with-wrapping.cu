// A step of Life that wraps by remainders or by comparisons, on integers or bytes.
#include <cstdio>

template <class T> __global__ void byRemainder(const T *a, T *o, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int c = 0;
    for (int v = -1; v <= 1; v++)
        for (int u = -1; u <= 1; u++)
            if (u || v) c += a[(y + v + n) % n * n + (x + u + n) % n];
    o[y * n + x] = c == 3 || (c == 2 && a[y * n + x]);
}

__global__ void byComparison(const int *a, int *o, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int l = x ? x - 1 : n - 1, r = x < n - 1 ? x + 1 : 0, u = (y ? y - 1 : n - 1) * n, d = (y < n - 1 ? y + 1 : 0) * n,
        m = y * n;
    int c = a[u + l] + a[u + x] + a[u + r] + a[m + l] + a[m + r] + a[d + l] + a[d + x] + a[d + r];
    o[m + x] = c == 3 || (c == 2 && a[m + x]);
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
    const int n = 1024;
    int *a = onDevice<int>(n * n, [](int i) { return i * 2654435761u >> 31; });
    int *o = zeros<int>(n * n);
    dim3 grid(64, 64), block(16, 16);
    byRemainder<<<grid, block>>>(a, o, n);
    byRemainder<<<grid, block>>>((char *)a, (char *)o, n);
    byComparison<<<grid, block>>>(a, o, n);
    byComparison<<<dim3(1024, 4), dim3(1, 256)>>>(a, o, n);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
