// fmax is given a float and an int in a device function.
#include <cstdio>
__device__ float relu(float x) {
    return fmax(x, 0);
}
__global__ void layer(float *a) { a[threadIdx.x] = relu(a[threadIdx.x]); }
int main() { float *d; cudaMalloc(&d, 128); layer<<<1, 32>>>(d); cudaFree(d); }
