// Error codes of misuse.
#include <cstdio>
#define S(c) printf("%s: %s\n", #c, cudaGetErrorName(c)), cudaGetLastError()
__constant__ int c[4];

__global__ void k() {}

int main() {
    int *d, h[8] = {};
    size_t p;
    void *v;
    cudaMalloc(&d, 16);
    S(cudaMalloc(&v, 0));
    printf("%p\n", v);
    S(cudaMallocHost(&v, 0));
    S(cudaMemcpy(d, h, 0, cudaMemcpyHostToDevice));
    S(cudaMemcpy(nullptr, h, 4, cudaMemcpyHostToDevice));
    S(cudaMemcpy(d, h, 4, (cudaMemcpyKind)7));
    S(cudaMemcpy(d + 2, h, 16, cudaMemcpyHostToDevice));
    S(cudaMemset(d, 0, 17));
    S(cudaMemcpyToSymbol(c, h, 20));
    S(cudaMemcpyToSymbol(c, h, 4, 0, cudaMemcpyDeviceToHost));
    S(cudaMemcpy2D(d, 4, h, 8, 8, 2, cudaMemcpyHostToDevice));
    S(cudaMallocPitch(&v, &p, 0, 4));
    S(cudaSetDevice(-1));
    cudaDeviceProp pr;
    S(cudaGetDeviceProperties(&pr, 3));
    S(cudaHostUnregister(h));
    S(cudaHostGetDevicePointer(&v, h, 0));
    S(cudaStreamDestroy(0));
    S(cudaEventRecord(0));
    S(cudaDeviceEnablePeerAccess(0, 0));
    int can;
    S(cudaDeviceCanAccessPeer(&can, 0, 0));
    S(cudaMalloc(nullptr, 4));
    S(cudaFreeHost(nullptr));
    S(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
    S(cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000));
    S(cudaGetSymbolSize(&p, h));
    S(cudaMemcpyPeer(d, 0, d + 2, 0, 4));
    S(cudaSetDeviceFlags(cudaDeviceMapHost));
    k<<<dim3(1, 65536), 1>>>();
    S(cudaPeekAtLastError());
    k<<<1, dim3(1, 1, 65)>>>();
    S(cudaPeekAtLastError());
    k<<<1, 0>>>();
    S(cudaPeekAtLastError());
    k<<<-1, 1>>>();
    S(cudaPeekAtLastError());
    cudaFree(d);
}
