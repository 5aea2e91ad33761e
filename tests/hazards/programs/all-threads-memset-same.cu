// All threads memset same.
#include <cstdio>

__global__ void k(int *o) {
    __shared__ int s[8];
    memset(s, 0, sizeof s);
    __syncthreads();
    atomicAdd(s + threadIdx.x % 8, 1);
    __syncthreads();
    int t[8];
    memcpy(t, s, 32);
    memcpy(o + 8 * threadIdx.x, t, 32);
}

int main() {
    int *d;
    cudaMalloc(&d, 64 * 32);
    k<<<1, 64>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
