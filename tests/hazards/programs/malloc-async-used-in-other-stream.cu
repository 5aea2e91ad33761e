// Malloc async used in other stream.
#include <cstdio>

__global__ void k(int *p) { p[0] = 1; } // hazard: missing-sync

int main() {
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    int *d;
    cudaMallocAsync(&d, 4, a); // hazard: missing-sync
    k<<<1, 1, 0, b>>>(d);      // hazard: missing-sync
    cudaDeviceSynchronize();
    cudaFree(d);
}
