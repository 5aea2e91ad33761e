// The 32 lanes of a warp share one instruction.
// When they disagree, the warp takes each path
// in turn, with the other lanes masked off.
#include <cstdio>
#define N 64

// Counts the Collatz steps from i + 1, up to 8.
__global__ void collatz(int *steps) {
  int i = threadIdx.x;
  int n = i + 1;
  int count = 0;
  while (n != 1 && count < 8) {
    if (n % 2 == 0)
      n = n / 2;
    else
      n = 3 * n + 1;
    count++;
  }
  // Lanes that left early have waited here.
  steps[i] = count;
}

int main() {
  int *steps;
  cudaMallocManaged(&steps, N * sizeof(int));
  collatz<<<1, N>>>(steps);
  cudaDeviceSynchronize();
  for (int n = 4; n <= 6; n++)
    printf("%d: %d steps\n", n, steps[n - 1]);
  cudaFree(steps);
}
