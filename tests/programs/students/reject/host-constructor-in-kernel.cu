// A kernel builds an object whose constructor is host-only.
#include <cstdio>
struct Complex {
    float r, i;
    Complex(float a, float b) : r(a), i(b) {}
    __device__ float norm() { return r * r + i * i; }
    __device__ Complex operator+(const Complex &o) {
        return Complex(r + o.r, i + o.i);
    }
};
__device__ float julia(int x) {
    Complex c(x, 1);
    return (c + c).norm();
}
__global__ void k(float *o) { *o = julia(2); }
int main() { float *d; cudaMalloc(&d, 4); k<<<1, 1>>>(d); cudaFree(d); }
