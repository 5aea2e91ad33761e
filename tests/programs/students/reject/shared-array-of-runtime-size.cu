// A shared array is sized by a kernel parameter.
#include <stdio.h>
__global__ void reverse(int *a, const int n) {
    int t = threadIdx.x;
    __shared__ int s[n];
    s[t] = a[t];
    __syncthreads();
    a[t] = s[n - 1 - t];
}
int main() { int *d; cudaMalloc(&d, 64); reverse<<<1, 16>>>(d, 16); cudaFree(d); }
