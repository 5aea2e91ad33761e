// Softmax with a thread for each row, and with a warp for each row.
#include <stdio.h>
#include <stdlib.h>

__global__ void threadPerRow(const float *in, float *out, int width) {
    int start = (blockIdx.x * blockDim.x + threadIdx.x) * width;
    float most = -1e30f, total = 0.0f;
    for (int k = 0; k < width; k++) most = fmaxf(most, in[start + k]);
    for (int k = 0; k < width; k++) total += expf(in[start + k] - most);
    for (int k = 0; k < width; k++) out[start + k] = expf(in[start + k] - most) / total;
}

__global__ void warpPerRow(const float *in, float *out, int width) {
    int start = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * width, lane = threadIdx.x % 32;
    float most = -1e30f, total = 0.0f;
    for (int k = lane; k < width; k += 32) most = fmaxf(most, in[start + k]);
    for (int step = 16; step > 0; step /= 2) most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, step));
    for (int k = lane; k < width; k += 32) total += expf(in[start + k] - most);
    for (int step = 16; step > 0; step /= 2) total += __shfl_xor_sync(0xffffffff, total, step);
    for (int k = lane; k < width; k += 32) out[start + k] = expf(in[start + k] - most) / total;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int rows = 1024, width = 256;
    float *in = zeroed<float>(rows * width);
    float *out = zeroed<float>(rows * width);

    threadPerRow<<<rows / 128, 128>>>(in, out, width);
    warpPerRow<<<rows / 4, 128>>>(in, out, width);

    float first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
