// Constexpr host function as size.
#include <cstdio>
constexpr int sq(int x) { return x * x; }
__global__ void k(int *p) {
__shared__ int s[sq(4)];
s[0] = 1; *p = s[0]; }
int main() { return 0; }
