// A double-buffered pipeline of chunks, ordered with events.
#include <cstdio>
#include <vector>
#include <numeric>
class NonCopyable { protected: NonCopyable() = default; public: NonCopyable(NonCopyable const &) = delete; void operator=(NonCopyable const &) = delete; };
template <class H, cudaError_t (*Make)(H *), cudaError_t (*Drop)(H)> class Handle : NonCopyable { H h; public: Handle() { Make(&h); } ~Handle() { Drop(h); } operator H() const { return h; } };
using Stream = Handle<cudaStream_t, cudaStreamCreate, cudaStreamDestroy>; using Event = Handle<cudaEvent_t, cudaEventCreate, cudaEventDestroy>;
__global__ void square(int4 *p) { int4 v = p[threadIdx.x]; p[threadIdx.x] = make_int4(v.x * v.x, v.y * v.y, v.z * v.z, v.w * v.w); }
int main() {
    const int CHUNK = 64, CHUNKS = 5; std::vector<int> h(CHUNK * CHUNKS); std::iota(h.begin(), h.end(), -100);
    cudaHostRegister(h.data(), h.size() * sizeof(int), cudaHostRegisterDefault);
    Stream up, run, down; struct { int *d; Event loaded, done, drained; } slot[2];
    for (auto &s : slot) cudaMalloc(&s.d, CHUNK * sizeof(int));
    for (int c = 0; c < CHUNKS; c++) {
        auto &s = slot[c & 1]; int *at = &h[c * CHUNK];
        cudaStreamWaitEvent(up, s.drained, 0); cudaMemcpyAsync(s.d, at, CHUNK * 4, cudaMemcpyHostToDevice, up); cudaEventRecord(s.loaded, up);
        cudaStreamWaitEvent(run, s.loaded, 0); square<<<1, CHUNK / 4, 0, run>>>((int4 *)s.d); cudaEventRecord(s.done, run);
        cudaStreamWaitEvent(down, s.done, 0); cudaMemcpyAsync(at, s.d, CHUNK * 4, cudaMemcpyDeviceToHost, down); cudaEventRecord(s.drained, down);
    }
    while (cudaStreamQuery(down) == cudaErrorNotReady) {}
    printf("%d %d %ld\n", h.front(), h.back(), std::accumulate(h.begin(), h.end(), 0L));
    cudaHostUnregister(h.data()); for (auto &s : slot) cudaFree(s.d);
}
