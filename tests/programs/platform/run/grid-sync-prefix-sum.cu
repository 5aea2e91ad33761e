// A prefix sum over a 2D grid of blocks, with a grid-wide barrier between its steps.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void prefixSum(int *from, int *to, int *facts) {
  cg::grid_group grid = cg::this_grid();
  int rank = grid.thread_rank();
  from[rank] = rank % 7;
  cg::sync(grid);
  for (int distance = 1; distance < grid.size(); distance *= 2) {
    to[rank] = from[rank] + (rank >= distance ? from[rank - distance] : 0);
    grid.sync();
    int *swap = from;
    from = to;
    to = swap;
  }
  if (rank == grid.num_threads() - 1) {
    cg::thread_block block = cg::this_thread_block();
    int found[] = {from[rank], from[100], grid.is_valid(), (int)grid.num_blocks(), (int)grid.block_rank(),
                   (int)grid.dim_blocks().y, (int)grid.block_index().x, (int)block.group_index().y,
                   (int)block.thread_index().y, (int)block.dim_threads().x};
    for (int i = 0; i < 10; i++) facts[i] = found[i];
  }
}

__global__ void askValid(int *valid) { *valid = cg::this_grid().is_valid(); }

int main() {
  int *a, *b, *facts, host[11];
  cudaMalloc(&a, 240 * sizeof(int));
  cudaMalloc(&b, 240 * sizeof(int));
  cudaMalloc(&facts, sizeof host);
  askValid<<<1, 1>>>(facts + 10);
  void *arguments[] = {&a, &b, &facts};
  printf("%s\n", cudaGetErrorName(cudaLaunchCooperativeKernel(prefixSum, dim3(3, 2), dim3(8, 5), arguments)));
  cudaMemcpy(host, facts, sizeof host, cudaMemcpyDeviceToHost);
  for (int fact : host) printf("%d ", fact);
  printf("\n");
  cudaFree(a);
  cudaFree(b);
  cudaFree(facts);
}
