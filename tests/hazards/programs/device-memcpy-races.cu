// Device memcpy races.
#include <cstdio>

__global__ void k(int *o) {
    int v[2] = {(int)threadIdx.x, 1};
    memcpy(o, v, 8); // hazard: global-race
}

int main() {
    int *d;
    cudaMalloc(&d, 8);
    k<<<1, 64>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
