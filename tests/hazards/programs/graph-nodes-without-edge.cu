// Graph nodes without edge.
#include <cstdio>

__global__ void a(int *p) { p[0] = 1; } // hazard: missing-sync

__global__ void b(int *p) { p[1] = p[0]; } // hazard: missing-sync

int main() {
    int *d;
    cudaMalloc(&d, 8);
    cudaMemset(d, 0, 8);
    cudaGraph_t g;
    cudaGraphCreate(&g, 0);
    void *args[] = {&d};
    cudaKernelNodeParams p = {};
    p.gridDim = p.blockDim = dim3(1);
    p.kernelParams = args;
    cudaGraphNode_t n;
    p.func = (void *)a;
    cudaGraphAddKernelNode(&n, g, nullptr, 0, &p);
    p.func = (void *)b;
    cudaGraphAddKernelNode(&n, g, nullptr, 0, &p);
    cudaGraphExec_t e;
    cudaGraphInstantiate(&e, g, 0);
    cudaGraphLaunch(e, 0);
    cudaDeviceSynchronize();
    cudaFree(d);
}
