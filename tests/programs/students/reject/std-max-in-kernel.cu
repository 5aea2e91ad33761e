// A kernel calls std::max, which is a constexpr host function.
#include <algorithm>
#include <cstdio>
__global__ void relu(float *x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] = std::max(x[i], 0.0f);
}
int main() {
    float h[4] = {-1, 2, -3, 4}, *d;
    cudaMalloc(&d, sizeof h);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
    relu<<<1, 4>>>(d, 4);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%g %g\n", h[0], h[1]);
    cudaFree(d);
}
