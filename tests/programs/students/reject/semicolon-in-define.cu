// A size macro ends in a semicolon.
#include <stdio.h>
#define N 256;
#define THREADS 64
__global__ void zero(int *a, int n) { a[blockIdx.x * THREADS + threadIdx.x] = 0; }
int main() {
    int *d, n = N;
    cudaMalloc(&d, N * sizeof(int));
    zero<<<n / THREADS, THREADS>>>(d, n);
    cudaFree(d);
}
