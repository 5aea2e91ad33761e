// Four megabytes copied as bytes, as words and as 16-byte vectors.
#include <stdio.h>
#include <stdlib.h>

template <typename T>
__global__ void copy(const T *in, T *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int bytes = 1 << 22;
    char *in = zeroed<char>(bytes);
    char *out = zeroed<char>(bytes);

    copy<<<bytes / 256, 256>>>(in, out);
    copy<<<bytes / 4 / 256, 256>>>((int *)in, (int *)out);
    copy<<<bytes / 16 / 256, 256>>>((int4 *)in, (int4 *)out);

    char first;
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(in);
    cudaFree(out);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
