// A fixed-size matrix template used on both sides.
#include <iostream>
#include <iomanip>
template <typename T, int R, int C = R> struct Mat {
    T m[R][C];
    static constexpr int rows = R, cols = C;
    __host__ __device__ T *operator[](int r) { return m[r]; }
    __host__ __device__ const T *operator[](int r) const { return m[r]; }
    __host__ __device__ static Mat identity() { static_assert(R == C, "square"); Mat r{}; for (int i = 0; i < R; i++) r[i][i] = T(1); return r; }
    template <int K> __host__ __device__ Mat<T, R, K> operator*(const Mat<T, C, K> &o) const;
    template <typename U> __host__ __device__ explicit operator Mat<U, R, C>() const { Mat<U, R, C> r; for (int i = 0; i < R * C; i++) r[i / C][i % C] = static_cast<U>(m[i / C][i % C]); return r; }
    template <typename U, int A, int B> friend std::ostream &operator<<(std::ostream &, const Mat<U, A, B> &);
};
template <typename T, int R, int C> template <int K>
__host__ __device__ Mat<T, R, K> Mat<T, R, C>::operator*(const Mat<T, C, K> &o) const {
    Mat<T, R, K> r = {};
#pragma unroll
    for (int i = 0; i < R; i++) for (int j = 0; j < K; j++) for (int k = 0; k < C; k++) r[i][j] += m[i][k] * o[k][j];
    return r;
}
template <typename U, int A, int B> std::ostream &operator<<(std::ostream &o, const Mat<U, A, B> &x) {
    for (auto &row : x.m) { for (U v : row) o << std::setw(12) << v; o << std::endl; }
    return o;
}
template <class M> __global__ void powers(M base, M *out) {
    M r = M::identity();
    for (unsigned e = threadIdx.x * 10; e; e >>= 1, base = base * base) if (e & 1) r = r * base;
    out[threadIdx.x] = r;
}
int main() {
    using M2 = Mat<unsigned long long, 2>;
    M2 fib = {{{1, 1}, {1, 0}}}, h[6], *d;
    cudaMalloc(&d, sizeof h);
    powers<<<1, 6>>>(fib, d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    std::cout << h[1] << h[5] << (Mat<float, 2>)h[4];
    Mat<int, 2, 3> a = {1, 2, 3, 4, 5, 6}; Mat<int, 3, 1> b = {{{1}, {0}, {-1}}};
    std::cout << a * b << decltype(a * b)::cols << "\n";
    cudaFree(d);
}
