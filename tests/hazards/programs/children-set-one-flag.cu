// Children set one flag.
#include <cstdio>

__global__ void c(int *a, bool *f) {
    a[threadIdx.x] += 1;
    *f = true;
}

__global__ void p(int *a, bool *f) { c<<<1, 8, 0, cudaStreamFireAndForget>>>(a + 8 * threadIdx.x, f); }

int main() {
    int *d;
    bool *f;
    cudaMalloc(&d, 256);
    cudaMalloc(&f, 1);
    cudaMemset(d, 0, 256);
    p<<<1, 8>>>(d, f);
    p<<<1, 8>>>(d, f);
    cudaDeviceSynchronize();
    cudaFree(d);
    cudaFree(f);
}
