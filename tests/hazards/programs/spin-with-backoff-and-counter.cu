// Spin with backoff and counter.
#include <cstdio>
__device__ int lock = 1;

__global__ void k(int *o) {
    unsigned ns = 8;
    int tries = 0;
    while (atomicCAS(&lock, 0, 1) != 0) { // hazard: deadlock
        __nanosleep(ns);
        if (ns < 256) ns *= 2;
        tries++;
    } // hazard: deadlock
    *o = tries;
}

int main() {
    int *d;
    cudaMalloc(&d, 4);
    k<<<1, 1>>>(d);
    cudaDeviceSynchronize();
    cudaFree(d);
}
