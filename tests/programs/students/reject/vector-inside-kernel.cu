// A kernel takes a std::vector and subscripts it.
#include <vector>
#include <iostream>
using namespace std;
__global__ void twice(vector<int> &v) {
    int i = threadIdx.x;
    v[i] *= 2;
}
int main() {
    vector<int> v(8, 1);
    twice<<<1, 8>>>(v);
    cudaDeviceSynchronize();
    cout << v[0];
}
