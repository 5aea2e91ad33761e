// Random reads from tables that fit in L1, in L2 and in neither.
#include <stdio.h>
#include <stdlib.h>

__global__ void gather(const float *table, float *out, unsigned mask, int reads) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, seed = i * 2654435761u;
    float total = 0.0f;
    for (int k = 0; k < reads; k++) {
        seed = seed * 1664525u + 1013904223u;
        total += table[(seed >> 6) & mask];
    }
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
    const int n = 1 << 16, reads = 32, most = 1 << 25;
    float *table = zeroed<float>(most);
    float *out = zeroed<float>(n);

    gather<<<n / 256, 256>>>(table, out, (1 << 12) - 1, reads);
    gather<<<n / 256, 256>>>(table, out, (1 << 20) - 1, reads);
    gather<<<n / 256, 256>>>(table, out, most - 1, reads);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(table);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
