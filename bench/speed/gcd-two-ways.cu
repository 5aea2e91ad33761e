// Greatest common divisors by remainders and by shifts.
#include <cstdio>

__global__ void euclid(const unsigned *a, unsigned *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned p = a[i], q = a[i + 1];
    while (q) {
        unsigned r = p % q;
        p = q;
        q = r;
    }
    o[i] = p;
}

__global__ void binary(const unsigned *a, unsigned *o) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned p = a[i] | 1, q = a[i + 1] | 1;
    while (p != q) {
        unsigned d = p > q ? p - q : q - p;
        q = min(p, q);
        p = d >> (__ffs(d) - 1);
    }
    o[i] = p;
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
    auto *a = onDevice<unsigned>(n + 1, [](unsigned i) { return i * i * 2654435761u + 7; });
    unsigned *o = zeros<unsigned>(n);
    euclid<<<n / 256, 256>>>(a, o);
    binary<<<n / 256, 256>>>(a, o);
    cudaError_t error = cudaDeviceSynchronize();
    cudaDeviceReset();
    return error;
}
