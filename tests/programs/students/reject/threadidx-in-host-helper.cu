// Threadidx in host helper.
#include <cstdio>
int id() {
return threadIdx.x;
}
__global__ void k(int *p) {
p[id()] = 1; }
int main() { return 0; }
