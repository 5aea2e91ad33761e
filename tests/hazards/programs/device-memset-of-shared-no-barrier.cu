// Device memset of shared no barrier.
#include <cstdio>

__global__ void k(int *o) {
    __shared__ int bins[16];
    if (threadIdx.x == 0) memset(bins, 0, sizeof bins); // hazard: shared-race
    atomicAdd(&bins[threadIdx.x % 16], 1);              // hazard: shared-race
    __syncthreads();
    if (threadIdx.x < 16) o[threadIdx.x] = bins[threadIdx.x];
}

int main() {
    int *d;
    cudaMalloc(&d, 64);
    k<<<1, 64>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
