// A kernel's loop is never closed, so main seems to be inside it.
#include <stdio.h>
__global__ void total(int *a, int n) {
    for (int i = 1; i < n; i++) {
        a[0] += a[i];
}

int main()
{
    int *d;
    cudaMalloc(&d, 64);
    total<<<1, 1>>>(d, 16);
    cudaFree(d);
}
