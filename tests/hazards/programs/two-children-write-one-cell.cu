// Two children write one cell.
#include <cstdio>

__global__ void child(int *p, int v) { p[threadIdx.x] = v; } // hazard: missing-sync

__global__ void parent(int *p) { child<<<1, 8>>>(p, blockIdx.x); }

int main() {
    int *d;
    cudaMalloc(&d, 32);
    parent<<<2, 1>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
