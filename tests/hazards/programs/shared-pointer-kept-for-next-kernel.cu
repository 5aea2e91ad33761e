// Shared pointer kept for next kernel.
#include <cstdio>
__device__ int *kept;

__global__ void a() {
    __shared__ int s[32];
    s[threadIdx.x] = 1;
    if (threadIdx.x == 0) kept = s;
}

__global__ void b(int *o) {
    o[threadIdx.x] = kept[threadIdx.x]; // hazard: use-after-free
}

int main() {
    int *p;
    cudaMalloc(&p, 128);
    a<<<1, 32>>>();
    b<<<1, 32>>>(p);
    cudaDeviceSynchronize();
    cudaFree(p);
}
