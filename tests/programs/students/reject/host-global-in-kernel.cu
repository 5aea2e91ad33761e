// A kernel reads a host constant of class type.
#include <cstdio>
const int N = 8;
const float weights[3] = {0.25f, 0.5f, 0.25f};
__global__ void smooth(float *a) {
    float s = 0;
    for (int k = 0; k < 3; k++)
        s += a[(threadIdx.x + k) % N] * weights[k];
    a[N + threadIdx.x] = s;
}
int main() { float *d; cudaMalloc(&d, 64); smooth<<<1, N>>>(d); cudaFree(d); }
