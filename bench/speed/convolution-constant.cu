// A 1D filter with its taps in global memory, in constant memory, and in constant memory read by lane.
#include <stdio.h>
#include <stdlib.h>

#define TAPS 32

__constant__ float taps[TAPS];

__global__ void filterGlobal(const float *in, const float *weights, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < TAPS; k++) total += in[i + k] * weights[k];
    out[i] = total;
}

__global__ void filterConstant(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < TAPS; k++) total += in[i + k] * taps[k];
    out[i] = total;
}

__global__ void filterByLane(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int k = 0; k < TAPS; k++) total += in[i + k] * taps[(k + i) % TAPS];
    out[i] = total;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 18;
    float *in = zeroed<float>(n + TAPS);
    float *weights = zeroed<float>(TAPS);
    float *out = zeroed<float>(n);

    filterGlobal<<<n / 256, 256>>>(in, weights, out);
    filterConstant<<<n / 256, 256>>>(in, out);
    filterByLane<<<n / 256, 256>>>(in, out);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(weights);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
