// Black-Scholes prices in float, and with double constants left in by accident.
#include <stdio.h>
#include <stdlib.h>

__global__ void priceFloat(const float *spots, float *prices) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = spots[i] + 10.0f, root = sqrtf(0.1f * s);
    float d1 = (logf(s / 12.0f) + 0.065f * s) / (0.3f * root), d2 = d1 - 0.3f * root;
    prices[i] = 0.5f * s * erfcf(-0.7071f * d1) - 6.0f * expf(-0.002f * s) * erfcf(-0.7071f * d2);
}

__global__ void priceMixed(const float *spots, float *prices) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float s = spots[i] + 10.0, root = sqrt(0.1 * s);
    float d1 = (log(s / 12.0) + 0.065 * s) / (0.3 * root), d2 = d1 - 0.3 * root;
    prices[i] = 0.5 * s * erfc(-0.7071 * d1) - 6.0 * exp(-0.002 * s) * erfc(-0.7071 * d2);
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
    float *spots = zeroed<float>(n);
    float *prices = zeroed<float>(n);

    priceFloat<<<n / 256, 256>>>(spots, prices);
    priceMixed<<<n / 256, 256>>>(spots, prices);

    float first;
    cudaMemcpy(&first, prices, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(spots);
    cudaFree(prices);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
