// Correct: every thread pushes a node with compare-and-swap, and the last one walks the list.
#include <cstdio>
struct Node { int value, next; };
__device__ Node nodes[96];
__device__ int top = -1, pushed, length;
__global__ void push() {
  int id = blockIdx.x * blockDim.x + threadIdx.x, seen = top, assumed;
  nodes[id].value = id;
  do {
    nodes[id].next = assumed = seen;
    __threadfence();
    seen = atomicCAS(&top, assumed, id);
  } while (seen != assumed);
  __threadfence();
  if (atomicAdd(&pushed, 1) == 95)
    for (int at = top; at >= 0; at = nodes[at].next) length++;
}
int main() {
  int h;
  push<<<3, 32>>>();
  cudaMemcpyFromSymbol(&h, length, sizeof h);
  printf("%d\n", h);
}
