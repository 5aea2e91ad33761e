// Particles in mapped host memory, moved by a functor chosen at run time.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
struct Particle { float3 position, velocity; bool active; __host__ __device__ Particle() : position(make_float3(0, 0, 0)), velocity{1, 2, 3}, active(true) {} };
struct Gravity { float g; __device__ void operator()(Particle &p) const { p.velocity.z -= g; } };
struct Drag { __device__ void operator()(Particle &p) const { p.velocity.x *= .5f; } };
__device__ void applyAll(Particle &) {}
template <class F, class... R> __device__ void applyAll(Particle &p, F f, R... r) { f(p); applyAll(p, r...); }
template <class... F> __global__ void advance(Particle *ps, size_t n, F... f) {
    size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x; if (i >= n || !ps[i].active) return;
    Particle p = ps[i]; applyAll(p, f...);
    float float3::*axes[] = {&float3::x, &float3::y, &float3::z};
    for (auto a : axes) p.position.*a += p.velocity.*a;
    p.active = p.position.z >= 0; ps[i] = p;
}
int main() {
    static_assert(std::is_trivially_copyable<Particle>::value, "copied by bytes");
    cudaSetDeviceFlags(cudaDeviceMapHost); Particle *h, *d; const size_t n = 5;
    cudaHostAlloc((void **)&h, n * sizeof(Particle), cudaHostAllocMapped); cudaHostGetDevicePointer(&d, h, 0);
    for (size_t i = 0; i < n; i++) { new (h + i) Particle; h[i].velocity.z = i; }
    for (char c : std::string("gdbgb")) if (c == 'g') advance<<<2, 4>>>(d, n, Gravity{1}); else if (c == 'd') advance<Drag><<<2, 4>>>(d, n, {}); else advance<<<2, 4>>>(d, n, Drag(), Gravity{.5f});
    cudaStreamSynchronize(0);
    for (auto p = h; p != h + n; ++p) printf("%g %g %g %s\n", p->position.x, p->position.y, p->position.z, p->active ? "yes" : "no");
    cudaFreeHost(h);
}
