// Half times float.
#include <cstdio>
#include <cuda_fp16.h>
__global__ void k(half *p) {
p[0] = p[1] * 2.0f; }
int main() { return 0; }
