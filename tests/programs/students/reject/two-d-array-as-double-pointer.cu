// A two-dimensional array is passed where a pointer to pointers is wanted.
#include <stdio.h>
#define N 4
__global__ void add(int **a) { a[threadIdx.y][threadIdx.x]++; }
int main() {
    int (*d)[N];
    cudaMalloc((void **)&d, N * N * sizeof(int));
    dim3 block(N, N);
    add<<<1,
          block>>>(d);
    cudaFree(d);
}
