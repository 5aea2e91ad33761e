// Every thread runs the same function. Only its
// indices tell it apart from the others.
#include <cstdio>

__global__ void hello() {
  int block = blockIdx.x;
  int thread = threadIdx.x;
  int id = block * blockDim.x + thread;
  printf("block %d, thread %d: I am %d\n",
         block, thread, id);
}

int main() {
  // 2 blocks of 4 threads. A launch only queues
  // the work, so the host carries straight on.
  hello<<<2, 4>>>();
  printf("host: launched\n");

  // Waiting also delivers what the GPU printed.
  cudaDeviceSynchronize();
  printf("host: done\n");
}
