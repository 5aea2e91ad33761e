// Free async in other stream.
#include <cstdio>

__global__ void k(int *p) { p[threadIdx.x] = 1; } // hazard: missing-sync // hazard: use-after-free

int main() {
    int *d;
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaMallocAsync(&d, 128, a);
    k<<<1, 32, 0, a>>>(d); // hazard: missing-sync
    cudaFreeAsync(d, b);   // hazard: missing-sync
    cudaDeviceSynchronize();
}
