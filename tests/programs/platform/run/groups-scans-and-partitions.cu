// Scans, reductions and votes over tiles, coalesced groups and labelled partitions.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
namespace cg = cooperative_groups;

const int Rows = 12;

__global__ void collect(int (*out)[32]) {
  cg::thread_block block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  auto tile = cg::tiled_partition<8>(warp);
  int lane = block.thread_rank(), value = lane * 7 % 11;
  out[0][lane] = cg::inclusive_scan(tile, value);
  out[1][lane] = cg::exclusive_scan(warp, value, cg::plus<int>());
  out[2][lane] = cg::inclusive_scan(tile, value, cg::greater<int>());
  out[3][lane] = cg::reduce(tile, value, [](int a, int b) { return a ^ b; });
  out[4][lane] = tile.ballot(value & 1) * 100 + tile.meta_group_rank() * 10 + tile.meta_group_size();
  out[5][lane] = tile.match_any(value % 3);
  cg::coalesced_group same = cg::labeled_partition(warp, value % 3);
  out[6][lane] = same.thread_rank() * 100 + same.num_threads();
  out[7][lane] = cg::exclusive_scan(same, lane);
  out[8][lane] = same.shfl_up(lane, 2);
  auto side = cg::binary_partition(tile, value > 4);
  out[9][lane] = cg::reduce(side, value, cg::less<int>()) * 100 + side.ballot(lane & 1);
  int2 pair = tile.shfl_xor(make_int2(lane, value), 5);
  out[10][lane] = pair.x * 100 + pair.y;
  cg::thread_group quad = cg::tiled_partition(block, 4);
  quad.sync();
  out[11][lane] = quad.thread_rank() + quad.size() * cg::this_thread().size();
}

int main() {
  int(*out)[32], host[Rows][32];
  cudaMalloc(&out, sizeof host);
  collect<<<1, 32>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (auto &row : host)
    for (int i = 0; i < 32; i++) printf("%d%c", row[i], i == 31 ? '\n' : ' ');
  cudaFree(out);
}
