// Colour to grey, from interleaved bytes, from packed pixels, and with blocks one column wide.
#include <stdio.h>
#include <stdlib.h>

__global__ void greyBytes(const unsigned char *rgb, unsigned char *grey, int width) {
    int at = (blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x;
    grey[at] = 0.21f * rgb[3 * at] + 0.72f * rgb[3 * at + 1] + 0.07f * rgb[3 * at + 2];
}

__global__ void greyPixels(const uchar4 *pixels, unsigned char *grey) {
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    uchar4 pixel = pixels[at];
    grey[at] = 0.21f * pixel.x + 0.72f * pixel.y + 0.07f * pixel.z;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1024;
    int *image = zeroed<int>(n * n);
    char *grey = zeroed<char>(n * n);

    greyBytes<<<dim3(n / 32, n / 8), dim3(32, 8)>>>((unsigned char *)image, (unsigned char *)grey, n);
    greyPixels<<<n * n / 256, 256>>>((uchar4 *)image, (unsigned char *)grey);
    greyBytes<<<dim3(n, n / 256), dim3(1, 256)>>>((unsigned char *)image, (unsigned char *)grey, n);

    char first;
    cudaMemcpy(&first, grey, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(image);
    cudaFree(grey);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
