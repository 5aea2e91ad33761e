// Global objects, static members and atexit around a program that launches a kernel.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
class Log { std::ostringstream s; public: Log(const char *l) { s << '[' << l << "] "; } ~Log() { s << '\n'; std::cout << s.str(); } template <class T> Log &operator<<(T const &v) { s << v; return *this; } Log &operator<<(std::ios_base &(*m)(std::ios_base &)) { m(s); return *this; } };
#define LOG(l) Log(#l) << __func__ << ": "
#define CAT2(a, b) a##b
#define CAT(a, b) CAT2(a, b)
template <class F> struct Defer { F f; Defer(F f) : f(f) {} ~Defer() { f(); } };
#define DEFER(code) Defer CAT(defer, __COUNTER__)([&] { code; })
struct Context { const char *n; Context(const char *n) : n(n) { LOG(INFO) << n; } ~Context() { LOG(INFO) << n; } } first("first");
template <int N> struct Holder { static Context c; }; template <int N> Context Holder<N>::c("held");
extern int later; int sooner = later + 1; int later = atoi("5");
template <class T> __device__ T scale = T(2.5);
struct Counter { int n; __device__ Counter(int n) : n(n) { printf("make %d\n", n); } __device__ ~Counter() { printf("drop %d\n", n); } };
__device__ int next() { static int calls; return ++calls; }
template <class T> __global__ void k(T v) { Counter c(next()); for (int i = 0;; i++) { Counter d(10 + i); if (i) break; } printf("%s %g\n", __PRETTY_FUNCTION__, (double)(v * scale<T>)); }
template <class T> void name(T) { std::cout << __PRETTY_FUNCTION__ << '\n'; }
int main() {
    static Context local("local"); std::atexit([] { LOG(WARN) << std::hex << 255; });
    DEFER(LOG(DEBUG) << "a"); DEFER(cudaDeviceReset());
    LOG(INFO) << sooner << Holder<1>::c.n; name(1.5f); name(&first);
    k<<<1, 1>>>(2); k<<<1, 1>>>(2.0f);
    cudaDeviceSynchronize();
}
