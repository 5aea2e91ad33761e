// Ldg on float3.
#include <cstdio>
__global__ void k(float3 *p) {
    p[0] = __ldg(p + 1);
}
int main() { return 0; }
