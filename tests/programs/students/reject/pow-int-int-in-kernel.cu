// Pow int int in kernel.
#include <cstdio>
__global__ void k(){ int a=2; printf("%g %g %g %d",pow(a,3),sqrt(a+2),pow(2.f,.5*2),(int)log2(8*a)); }
int main(){ k<<<1,1>>>(); cudaDeviceSynchronize(); }
