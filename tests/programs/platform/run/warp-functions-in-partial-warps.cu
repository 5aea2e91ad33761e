// Shuffles, matches, reductions and counting barriers on wide types, narrow widths and a partial warp.
#include <cstdio>

const int Threads = 44, Rows = 11;

__global__ void exchange(long long (*out)[Threads]) {
  int id = threadIdx.x, lane = id % warpSize;
  unsigned live = id < 32 ? 0xffffffff : 0xfff;
  out[0][id] = __shfl_sync(live, (long long)id << 34, -1, 4) >> 33;
  out[1][id] = 4 * __shfl_up_sync(live, id * 0.25, 3, 8);
  out[2][id] = __shfl_down_sync(live, id, 1, 2);
  out[3][id] = __shfl_xor_sync(live, id, 2, 2);
  unsigned peers = __match_any_sync(live, id % 5 * 1.5);
  out[4][id] = __popc(peers & ((1u << lane) - 1));
  out[5][id] = __reduce_add_sync(peers, id);
  int same;
  out[6][id] = (__match_all_sync(live, id / 40, &same) == live) + 2 * same;
  out[7][id] = __reduce_min_sync(live, 20 - id) + (int)__reduce_max_sync(live, 20u - id);
  out[8][id] = __reduce_xor_sync(live, id * 9u) + __reduce_or_sync(live, id & 33u) + __reduce_and_sync(live, id + 64u);
  out[9][id] = __uni_sync(live, id > 35) + 2 * __all_sync(live, id < 40) + 4 * __any_sync(live, id == 43);
  __syncwarp(live);
  int count = __syncthreads_count(id % 3 == 0);
  int all = __syncthreads_and(id < Threads), any = __syncthreads_or(id > Threads);
  out[10][id] = count * 100 + (all != 0) * 10 + (any != 0);
}

int main() {
  long long(*out)[Threads], host[Rows][Threads];
  cudaMalloc(&out, sizeof host);
  exchange<<<1, Threads>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (auto &row : host)
    for (int i = 0; i < Threads; i++) printf("%lld%c", row[i], i == Threads - 1 ? '\n' : ' ');
  cudaFree(out);
}
