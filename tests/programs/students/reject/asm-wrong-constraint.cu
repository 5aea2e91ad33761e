// Asm wrong constraint.
#include <cstdio>
__global__ void k(float *p) { float x;
asm("mov.f32 %0, 1.0;" : "=r"(x)); *p = x; }
int main() { return 0; }
