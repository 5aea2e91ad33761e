// One total kept in an int, a 64-bit integer, a float and a double.
#include <cstdio>

template <class T> __global__ void total(const int *a, T *t) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(t, (T)a[i]);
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
    const int n = 1 << 17;
    int *a = onDevice<int>(n, [](int i) { return i % 5; });
    int *i = zeros<int>(1);
    float *f = zeros<float>(1);
    double *d = zeros<double>(1);
    auto *l = zeros<unsigned long long>(1);
    total<<<n / 256, 256>>>(a, i);
    total<<<n / 256, 256>>>(a, l);
    total<<<n / 256, 256>>>(a, f);
    total<<<n / 256, 256>>>(a, d);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
