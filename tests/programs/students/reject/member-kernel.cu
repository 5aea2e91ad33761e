// A kernel is declared as a member function.
#include <cstdio>
class Adder {
    int *data;
public:
    Adder() { cudaMalloc(&data, 32 * sizeof(int)); }
    __global__ void add(int v) { data[threadIdx.x] = v; }
    void run() { add<<<1, 32>>>(2); }
};
int main() {
    Adder a;
    a.run();
}
