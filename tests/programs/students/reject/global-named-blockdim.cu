// Global named blockdim.
#include <cstdio>
dim3 blockDim(4);
int main() { return 0; }
