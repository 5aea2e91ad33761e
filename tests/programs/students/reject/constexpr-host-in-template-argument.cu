// Constexpr host in template argument.
#include <cstdio>
constexpr int sq(int x) { return x * x; }
template <int N> __device__ int g() { return N; }
__global__ void k(int *p) {
*p = g<sq(2)>(); }
int main() { return 0; }
