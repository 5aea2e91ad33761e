// Lecture demos in one file: a global barrier, a last-block reduction and a ticket lock.
#include <stdio.h>
#include <cuda.h>
#define NB 4
__device__ unsigned int count = 0, ticket, serving, wl[64], wlsize;
__device__ volatile unsigned arrived;
__device__ int total;
__shared__ bool isLast;
__device__ void barrier(unsigned goal) { __syncthreads(); if (threadIdx.x == 0) { __threadfence(); atomicAdd((unsigned *)&arrived, 1); while (arrived < goal) ; __threadfence(); } __syncthreads(); }
__global__ void shift(int *a, int *b) { int i = blockIdx.x * blockDim.x + threadIdx.x; a[i] = i * i; barrier(gridDim.x); b[i] = a[(i + 40) % (NB * 32)]; }
__device__ void warpReduce(volatile int *s, int t) { for (int o = 16; o; o >>= 1) { int v = t < o ? s[t] + s[t + o] : 0; __syncwarp(); if (t < o) s[t] = v; __syncwarp(); } }
__global__ void sum(int *b, volatile int *part) {
    __shared__ int s[32]; s[threadIdx.x] = b[blockIdx.x * 32 + threadIdx.x]; __syncwarp(); warpReduce(s, threadIdx.x);
    if (threadIdx.x == 0) { part[blockIdx.x] = s[0]; __threadfence(); isLast = atomicInc(&count, gridDim.x) == gridDim.x - 1; }
    __syncthreads();
    if (isLast && threadIdx.x == 0) for (int k = 0; k < gridDim.x; k++) total += part[k];
}
__global__ void push() { unsigned t = atomicAdd(&ticket, 1); while (atomicAdd(&serving, 0) != t); __threadfence(); wl[wlsize++] = threadIdx.x + 1; __threadfence(); atomicAdd(&serving, 1); }
__global__ void print() { unsigned s = 0; for (int i = 0; i < wlsize; i++) s += wl[i]; printf("%d %u %u\n", total, wlsize, s); }
int main() {
    int *a, *b; cudaMalloc(&a, NB * 128); cudaMalloc(&b, NB * 128);
    shift<<<NB, 32>>>(a, b); sum<<<NB, 32>>>(b, a); push<<<2, 5>>>(); print<<<1, 1>>>();
    cudaDeviceSynchronize(); cudaFree(a); cudaFree(b);
    return 0;
}
