// A collective copy to shared memory, and work done by one thread of a group.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void summarise(const int *in, int *out) {
  __shared__ int staged[128];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, in, sizeof staged);
  cg::wait(block);
  int value = staged[127 - block.thread_rank()];
  cg::thread_block_tile<16> half = cg::tiled_partition<16>(block);
  int sum = cg::reduce(half, value, cg::plus<int>());
  int before = cg::exclusive_scan(half, value);
  int far = half.shfl(value, 9);
  int anyLarge = half.any(value > 48);
  half.sync();
  if (half.thread_rank() == 12 && half.meta_group_rank() < 2) {
    int *row = out + 4 * half.meta_group_rank();
    row[0] = sum, row[1] = before, row[2] = far, row[3] = anyLarge;
  }
  auto warp = cg::tiled_partition<32>(block);
  int ticket = cg::invoke_one_broadcast(warp, [&] { return atomicAdd(out + 8, 1); });
  atomicAdd(out + 9, ticket);
  cg::invoke_one(block, [&] { out[10] = 77; });
}

int main() {
  int host[128], *in, *out;
  for (int i = 0; i < 128; i++) host[i] = i * 2 / 5;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, 11 * sizeof(int));
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, 11 * sizeof(int));
  summarise<<<1, 128>>>(in, out);
  cudaMemcpy(host, out, 11 * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 11; i++) printf("%d%c", host[i], i == 10 ? '\n' : ' ');
  cudaFree(in);
  cudaFree(out);
}
