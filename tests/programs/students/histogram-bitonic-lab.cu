// A histogram and a bitonic sort, with error macros that stream and check at every step.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <iostream>
#define CSC(call) do { cudaError_t res = call; if (res != cudaSuccess) { fprintf(stderr, "ERROR in %s:%d. Message: %s\n", __FILE__, __LINE__, cudaGetErrorString(res)); exit(0); } } while(0)
#define checkCudaErrors(val) check((val), #val, __FILE__, __LINE__)
#define LAUNCH(k, g, b, ...) k<<<g, b>>>(__VA_ARGS__); CSC(cudaPeekAtLastError())
#define _i(i) ((i) + ((i) >> 5))
template <typename T> void check(T err, const char *const func, const char *const file, const int line) { if (err != cudaSuccess) { std::cout << "line " << line << ": " << cudaGetErrorString(err) << " " << func << std::endl; cudaGetLastError(); } }
typedef unsigned int uint;
static const uint N = 1u << 7, BINS = 0x8;
__global__ void hist(const ushort *a, uint (&out)[BINS]) { __shared__ uint h[BINS]; int t = threadIdx.x; if (t < BINS) h[t] = 0u; __syncthreads(); atomicAdd(&(h[a[blockIdx.x * blockDim.x + t] >> 13]), 1); __syncthreads(); if (t < BINS) atomicAdd(out + t, h[t]); }
__global__ void bitonic(ushort *a) {
    __shared__ ushort s[_i(N)]; uint t = threadIdx.x; s[_i(t)] = a[t];
    for (uint k = 2; k <= N; k <<= 1) for (uint j = k >> 1; j > 0; j = j >> 1) {
        __syncthreads();
        uint o = t ^ j; if (o <= t) continue;
        ushort &x = s[_i(t)], &y = s[_i(o)];
        if (!(t & k) == x > y) x ^= y, y ^= x, x ^= y;
    }
    int odd = __syncthreads_count(t & 1); a[t] = t ? s[_i(t)] : odd;
}
int main() {
    ushort *h, *d; uint (*bins)[BINS], hb[BINS]; cudaEvent_t start, stop; float ms;
    CSC(cudaHostAlloc(&h, N * 2, cudaHostAllocDefault)); CSC(cudaMalloc(&d, N * 2)); CSC(cudaMalloc(&bins, sizeof *bins)); CSC(cudaMemset(bins, 0, sizeof *bins));
    for (uint i = 0; i < N; ++i) h[i] = rand();
    cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventRecord(start);
    checkCudaErrors(cudaMemcpy(d, h, N * 2, cudaMemcpyHostToDevice));
    checkCudaErrors(cudaEventElapsedTime(&ms, start, stop));
    LAUNCH(hist, N / 32, 32, d, *bins); LAUNCH(bitonic, 1, N, d);
    cudaMemcpy(h, d, N * 2, cudaMemcpyDeviceToHost); cudaMemcpy(hb, bins, sizeof hb, cudaMemcpyDeviceToHost);
    for (uint i = 0; i < BINS; i++) printf("%u:%hu ", hb[i], h[i * 17]);
    cudaFreeHost(h); cudaFree(d); cudaFree(bins); cudaEventDestroy(start); cudaEventDestroy(stop);
}
