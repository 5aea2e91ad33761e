// Grid rounded down.
#include <cstdio>

__global__ void k(int *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = i;
}

int main() {
    const int n = 100;
    int *d, h[n];
    cudaMalloc(&d, sizeof h);
    k<<<n / 32, 32>>>(d, n);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%d\n", h[n - 1]); // hazard: uninitialized-read
    cudaFree(d);
}
