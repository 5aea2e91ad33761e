// Kernel initializer list.
#include <cstdio>
#include <initializer_list>
__global__ void k(std::initializer_list<int> a) { }
int main() { return 0; }
