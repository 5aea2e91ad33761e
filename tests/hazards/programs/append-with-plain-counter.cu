// Append with plain counter.
#include <cstdio>
__device__ int count;

__global__ void k(int *o) {
    if (threadIdx.x % 3 == 0) {
        int at = count++;    // hazard: global-race
        o[at] = threadIdx.x; // hazard: global-race
    }
}

int main() {
    int *d;
    cudaMalloc(&d, 512);
    k<<<2, 64>>>(d);
    int n, h[128];
    cudaMemcpyFromSymbol(&n, count, 4);
    cudaMemcpy(h, d, 512, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) printf("%d ", h[i]);
    cudaFree(d);
}
