// A move-only device buffer, a throwing check and a variadic launch helper.
#include <cuda_runtime.h>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>
struct CudaError : std::runtime_error { cudaError_t code; CudaError(cudaError_t c, int line) : std::runtime_error(std::string(cudaGetErrorName(c)) + " at " + std::to_string(line)), code{c} {} };
#define CK(x) do { if (auto e = (x); e != cudaSuccess) throw CudaError(e, __LINE__); } while (false)
template <typename T> class Buffer {
    T *p_ = nullptr; std::size_t n_{};
public:
    using value_type = T;
    explicit Buffer(std::size_t n) : n_(n) { CK(cudaMalloc(&p_, bytes())); }
    Buffer(const std::vector<T> &h) : Buffer(h.size()) { CK(cudaMemcpy(p_, h.data(), bytes(), cudaMemcpyDefault)); }
    Buffer(const Buffer &) = delete;
    Buffer(Buffer &&o) noexcept : p_(std::exchange(o.p_, nullptr)), n_(o.n_) {}
    Buffer &operator=(Buffer &&o) noexcept { std::swap(p_, o.p_); std::swap(n_, o.n_); return *this; }
    ~Buffer() { if (p_) cudaFree(p_); }
    [[nodiscard]] std::size_t bytes() const noexcept { return n_ * sizeof(T); }
    operator T *() const { return p_; }
    auto host() const -> std::vector<T> { std::vector<T> h(n_); CK(cudaMemcpy(&h[0], p_, bytes(), cudaMemcpyDeviceToHost)); return h; }
};
template <typename K, typename... A> void launch(K k, int n, int block, A &&...a) { k<<<(n + block - 1) / block, block>>>(n, std::forward<A>(a)...); CK(cudaGetLastError()); }
template <typename T> __global__ void axpy(int n, T a, const T *__restrict__ x, T *y) { if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n) y[i] += a * x[i]; }
int main() try {
    std::vector<double> h(100); std::iota(h.begin(), h.end(), 0.5);
    std::vector<Buffer<double>> bufs;
    for (int i : {0, 1, 2}) { (void)i; bufs.emplace_back(h); }
    launch(axpy<double>, 100, 32, 2.0, bufs[0], bufs[2]);
    auto r = bufs.back().host();
    std::cout << r.front() << ' ' << r.back() << ' ' << std::accumulate(r.cbegin(), r.cend(), 0.0) << '\n';
    launch(axpy<double>, 100, 2048, 2.0, bufs[0], bufs[1]);
    return 0;
} catch (const CudaError &e) { std::cout << "failed: " << e.what() << " (" << e.code << ")\n"; return 3; }
