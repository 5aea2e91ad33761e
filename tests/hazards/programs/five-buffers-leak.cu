// Five buffers leak.
#include <cstdio>

int main() {
    float *a, *b, *c, *d, *e;
    cudaMalloc(&a, 64); // hazard: leak
    cudaMalloc(&b, 64); // hazard: leak
    cudaMalloc(&c, 64); // hazard: leak
    cudaMalloc(&d, 64); // hazard: leak
    cudaMalloc(&e, 64); // hazard: leak
}
