// Result stored never tested.
#include <cstdio>

int main() {
    int *d, h[4] = {};
    cudaMalloc(&d, 8);
    cudaError_t e = cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice); // hazard: api-error
    e = cudaFree(d);
    if (e != cudaSuccess) return 1;
}
