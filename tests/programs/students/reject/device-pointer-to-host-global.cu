// Device pointer to host global.
#include <cstdio>
int h;
__device__ int *r = &h;
int main() { return 0; }
