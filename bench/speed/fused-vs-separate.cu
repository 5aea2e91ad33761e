// Three element-wise steps as three kernels, and as one.
#include <stdio.h>
#include <stdlib.h>

__global__ void scale(float *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] *= 1.5f;
}

__global__ void shift(float *v, const float *bias) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] += bias[i % 256];
}

__global__ void squash(float *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = tanhf(v[i]);
}

__global__ void fused(float *v, const float *bias) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = tanhf(v[i] * 1.5f + bias[i % 256]);
}

template <typename T, typename Fill>
T *filled(int count, Fill fill) {
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (int i = 0; i < count; i++) host[i] = fill(i);
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 19;
    float *v = zeroed<float>(n);
    float *bias = filled<float>(256, [=](int i) { return 0.01f * i; });

    scale<<<n / 256, 256>>>(v);
    shift<<<n / 256, 256>>>(v, bias);
    squash<<<n / 256, 256>>>(v);
    fused<<<n / 256, 256>>>(v, bias);

    float first;
    cudaMemcpy(&first, v, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(v);
    cudaFree(bias);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
