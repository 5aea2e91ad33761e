// Async download into dead scope.
#include <cstdio>

__global__ void k(int *p) { p[threadIdx.x] = 1; }

int main() {
    int *d, *h;
    cudaMalloc(&d, 128);
    h = new int[32];
    cudaHostRegister(h, 128, 0);
    cudaStream_t s;
    cudaStreamCreate(&s);
    k<<<1, 32, 0, s>>>(d);
    cudaMemcpyAsync(h, d, 128, cudaMemcpyDeviceToHost, s); // hazard: missing-sync
    delete[] h; // hazard: missing-sync // hazard: use-after-free // hazard: invalid-free
    cudaStreamSynchronize(s);
    cudaFree(d);
}
