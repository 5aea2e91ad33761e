// Float plus equals half.
#include <cstdio>
#include <cuda_fp16.h>
__global__ void k(half *p, float *o) { float s = 0;
s += p[0]; *o = s; }
int main() { return 0; }
