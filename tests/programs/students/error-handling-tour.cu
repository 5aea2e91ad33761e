// Calls that fail on purpose, each with its error printed.
#include <cstdio>
#include <iostream>
#define TRY(x) do { cudaError_t e = (x); printf("%-50.50s %d %s\n", #x, e, cudaGetErrorName(e)); cudaGetLastError(); } while (0)
__global__ void fill(int *p) { extern __shared__ int s[]; if (p) p[threadIdx.x] = 1; }
__device__ int table[4];
int main() {
    int *d = 0, *big, h[8] = {}; cudaStream_t s; cudaEvent_t e0; cudaPointerAttributes at; int v;
    TRY(cudaMalloc(&big, size_t(1) << 40)); TRY(cudaMalloc(&d, 0)); printf("%p\n", d); TRY(cudaFree(nullptr));
    TRY(cudaMalloc(&d, 16));
    TRY((fill<<<0, 4>>>(d), cudaGetLastError())); TRY((fill<<<1, dim3(1, 1, 65)>>>(d), cudaGetLastError()));
    TRY((fill<<<dim3(1, 65536), 1>>>(d), cudaPeekAtLastError())); TRY((fill<<<1, 4, 50000>>>(d), cudaGetLastError()));
    TRY(cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000)); TRY((fill<<<1, 4, 50000>>>(d), cudaGetLastError()));
    TRY(cudaMemcpyToSymbol("table", h, 4)); TRY(cudaMemcpy(h, d, 0, cudaMemcpyDeviceToHost)); TRY(cudaMemcpy(h, d, 4, (cudaMemcpyKind)9));
    TRY(cudaStreamCreate(&s)); TRY(cudaStreamQuery(s)); TRY(cudaEventCreateWithFlags(&e0, cudaEventDisableTiming)); TRY(cudaEventQuery(e0));
    TRY(cudaPointerGetAttributes(&at, h)); printf("%d\n", at.type); TRY(cudaDeviceGetAttribute(&v, cudaDevAttrMaxSharedMemoryPerBlock, 0)); printf("%d\n", v);
    TRY(cudaDeviceEnablePeerAccess(0, 0)); TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&v, fill, 96, 20000)); printf("%d\n", v);
    cudaEventDestroy(e0); cudaStreamDestroy(s); cudaFree(d);
}
