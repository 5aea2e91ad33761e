// Local struct as kernel argument.
#include <cstdio>
template <class F> __global__ void k(F f) { }
int main() {
struct L { int a; };
k<<<1, 1>>>(L{});
}
