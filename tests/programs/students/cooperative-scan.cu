// A block scan with cooperative groups, and stream compaction with ballots.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <cstdint>
namespace cg = cooperative_groups;
template <typename Group, typename T> __device__ T scan(const Group &g, T v) { for (unsigned d = 1; d < g.size(); d <<= 1) { T o = g.shfl_up(v, d); if (g.thread_rank() >= d) v += o; } return v; }
__device__ int slot(int *n) { auto g = cg::coalesced_threads(); int base; if (g.thread_rank() == 0) base = atomicAdd(n, g.size()); return g.shfl(base, 0) + g.thread_rank(); }
__device__ __forceinline__ unsigned lane() { unsigned r; asm volatile("mov.u32 %0, %%laneid;" : "=r"(r)); return r; }
__global__ void work(std::int64_t *sums, int *kept, int *n) {
    cg::thread_block b = cg::this_thread_block(); cg::thread_block_tile<8> t = cg::tiled_partition<8>(b);
    int v = b.thread_rank() * 7 % 11;
    sums[b.thread_rank()] = scan(t, (long long)v) * 100 + cg::reduce(t, v, cg::greater<int>());
    unsigned odd = __ballot_sync(0xFFFFFFFF, v & 1);
    if (v & 1) kept[__popc(odd & ((1u << lane()) - 1))] = v;
    b.sync();
    if (v > 8) slot(n);
}
int main() {
    struct Out { std::int64_t sums[32]; int kept[32], n; } h, *d;
    cudaMalloc(&d, sizeof(Out)); cudaMemset(d, 0, sizeof *d);
    work<<<1, 32>>>(d->sums, d->kept, &d->n);
    cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 32; i += 3) printf("%ld/%d ", h.sums[i], h.kept[i]);
    printf("%d\n", h.n); cudaFree(d);
}
