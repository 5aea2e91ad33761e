// Huge malloc unchecked.
#include <cstdio>

__global__ void k(int *a) {
    a[threadIdx.x] = 1; // hazard: out-of-bounds
}

int main() {
    int *d = nullptr;
    int n = 1 << 30;
    cudaMalloc(&d, n * 2); // hazard: api-error
    k<<<1, 32>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
