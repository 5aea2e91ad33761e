// Device memory, streams and events held by smart pointers with custom deleters.
#include <array>
#include <iostream>
#include <memory>
#include <functional>
#include <type_traits>
#include <vector>
template <class T> struct Pinned { using value_type = T; Pinned() = default; template <class U> Pinned(const Pinned<U> &) {} T *allocate(size_t n) { T *p; if (cudaMallocHost(&p, n * sizeof(T))) throw std::bad_alloc(); return p; } void deallocate(T *p, size_t) { cudaFreeHost(p); } };
template <class T, class U> bool operator==(const Pinned<T> &, const Pinned<U> &) { return true; }
template <class T, class U> bool operator!=(const Pinned<T> &, const Pinned<U> &) { return false; }
template <class T> auto make_device(size_t n) { void *p; cudaMalloc(&p, n * sizeof(T)); return std::unique_ptr<T[], decltype(&cudaFree)>(static_cast<T *>(p), cudaFree); }
using Stream = std::shared_ptr<std::remove_pointer<cudaStream_t>::type>;
Stream make_stream() { cudaStream_t s; cudaStreamCreate(&s); return Stream(s, [](cudaStream_t s) { std::cout << "destroy\n"; cudaStreamDestroy(s); }); }
struct EventDeleter { void operator()(CUevent_st *e) const { cudaEventDestroy(e); } };
template <class F> __global__ void each(int n, F f) { for (int i = threadIdx.x; i < n; i += blockDim.x) f(i); }
void CUDART_CB call(void *f) { (*static_cast<std::function<void()> *>(f))(); }
int main() {
    constexpr auto N = 64u;
    std::vector<int, Pinned<int>> h(2 * N, 3);
    auto d = make_device<int>(2 * N);
    std::array<Stream, 2> s = {make_stream(), make_stream()};
    std::unique_ptr<CUevent_st, EventDeleter> done([] { cudaEvent_t e; cudaEventCreate(&e); return e; }());
    for (size_t k = 0; k < s.size(); ++k) {
        int *p = d.get() + k * N;
        cudaMemcpyAsync(p, &h[k * N], N * sizeof(int), cudaMemcpyHostToDevice, s[k].get());
        each<<<1, 32, 0, s[k].get()>>>(N, [=] __device__(int i) mutable { p[i] *= i + k; });
        cudaMemcpyAsync(&h[k * N], p, N * sizeof(int), cudaMemcpyDeviceToHost, s[k].get());
    }
    cudaEventRecord(done.get(), s[0].get()); cudaStreamWaitEvent(s[1].get(), done.get());
    std::function<void()> report = [&h] { std::cout << h[N - 1] << ' ' << h.back() << '\n'; };
    cudaLaunchHostFunc(s[1].get(), call, &report);
    cudaDeviceSynchronize();
    std::weak_ptr<CUstream_st> w = s[0]; s[0].reset();
    std::cout << w.expired() << s[1].use_count() << '\n';
}
