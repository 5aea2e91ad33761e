// Prototype lacks global.
#include <cstdio>
void k(int *);
int main() {
k<<<1, 1>>>(0);
}
__global__ void k(int *) {}
