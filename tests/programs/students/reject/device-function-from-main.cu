// main calls a function that is only for the device.
#include <cstdio>
struct Vec { float x, y; __device__ float length() const { return sqrtf(x * x + y * y); } };
__global__ void k(Vec *v, float *o) { *o = v->length(); }
int main() {
    Vec v{3, 4};
    float expected =
        v.length();
    printf("%f\n", expected);
}
