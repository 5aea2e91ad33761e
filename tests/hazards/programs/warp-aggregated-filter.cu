// Correct: one lane reserves room for all the lanes that keep a value.
#include <cstdio>
__device__ int kept, out[256];
__global__ void filter(int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  unsigned mask = __ballot_sync(~0u, i < n && i % 3 == 0);
  if (!(mask >> lane & 1)) return;
  int leader = __ffs(mask) - 1, base;
  if (lane == leader) base = atomicAdd(&kept, __popc(mask));
  base = __shfl_sync(mask, base, leader);
  out[base + __popc(mask & ((1u << lane) - 1))] = i;
}
int main() {
  int h;
  filter<<<4, 64>>>(250);
  cudaMemcpyFromSymbol(&h, kept, sizeof h);
  printf("%d\n", h);
}
