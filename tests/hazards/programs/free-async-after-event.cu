// Free async after event.
#include <cstdio>

__global__ void k(int *p) { p[threadIdx.x] = 1; }

int main() {
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEvent_t e;
    cudaEventCreate(&e);
    for (int i = 0; i < 4; i++) {
        int *d;
        cudaMallocAsync(&d, 128, a);
        k<<<1, 32, 0, a>>>(d);
        cudaEventRecord(e, a);
        cudaStreamWaitEvent(b, e);
        k<<<1, 32, 0, b>>>(d);
        cudaFreeAsync(d, b);
    }
    cudaDeviceSynchronize();
}
