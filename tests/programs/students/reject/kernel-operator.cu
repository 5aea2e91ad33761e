// Kernel operator.
#include <cstdio>
struct S {};
__global__ void operator+(S, S) { }
int main() { return 0; }
