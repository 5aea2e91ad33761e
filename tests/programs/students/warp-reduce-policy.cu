// A reduction templated on its block size and operation.
#include <cstdio>
#include <limits>
#include <vector>
template <class T> struct Sum { static __device__ T zero() { return 0; } __device__ T operator()(T a, T b) const { return a + b; } };
template <class T> struct Max { static constexpr T low = std::numeric_limits<T>::lowest(); static __device__ T zero() { return low; } __device__ T operator()(T a, T b) const { return max(a, b); } };
template <class T> struct Shared { __device__ operator T *() { extern __shared__ __align__(8) unsigned char raw[]; return reinterpret_cast<T *>(raw); } };
template <unsigned B, template <class> class Op, class T> __global__ void __launch_bounds__(B) reduce(const T *in, T *out, int n) {
    T *s = Shared<T>(); Op<T> op; T v = Op<T>::zero();
    for (int i = threadIdx.x; i < n; i += B) v = op(v, __ldg(in + i));
    for (int o = warpSize / 2; o; o /= 2) v = op(v, __shfl_down_sync(~0, v, o));
    if constexpr (B > 32) {
        if (threadIdx.x % 32 == 0) s[threadIdx.x >> 5] = v;
        __syncthreads();
        if (threadIdx.x == 0) for (int w = 1; w < B / 32; w++) v = op(v, s[w]);
    }
    if (threadIdx.x == 0) *out = v;
}
template <template <class> class Op, class T> T run(const std::vector<T> &h, int threads) {
    T *d, r; cudaMalloc(&d, (h.size() + 1) * sizeof(T)); cudaMemcpy(d + 1, h.data(), h.size() * sizeof(T), cudaMemcpyHostToDevice);
    switch (threads) {
#define CASE(B) case B: reduce<B, Op><<<1, B, B / 32 * sizeof(T)>>>(d + 1, d, h.size()); break;
        CASE(32) CASE(64) CASE(128)
    }
    cudaMemcpy(&r, d, sizeof r, cudaMemcpyDeviceToHost); cudaFree(d); return r;
}
int main() {
    std::vector<int> a; std::vector<double> b;
    for (int i = 0; i < 500; i++) a.push_back(i * 37 % 101 - 200), b.push_back(i / 4.0);
    for (int t = 32; t <= 128; t <<= 1) printf("%d: %d %d %g %g\n", t, run<Sum>(a, t), run<Max>(a, t), run<Sum>(b, t), run<Max>(b, t));
}
