// A Thrust vector's data() is given to a kernel that takes a raw pointer.
#include <thrust/device_vector.h>
__global__ void fill(int *p) { p[threadIdx.x] = threadIdx.x; }
int main() {
    thrust::device_vector<int> v(32);
    fill<<<1, 32>>>(v.data());
    return v[3];
}
