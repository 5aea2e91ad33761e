// The symbol calls: offsets, sizes, addresses, copies on the device, and what they refuse.
#include <cstdio>
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

struct Line {
  float slope, intercept;
};
__constant__ Line lines[2] = {{1, 0}, {2, 1}};
__device__ float results[2][4];
namespace tuning {
__device__ int bias = 7;
}
using Step = float (*)(float);
__device__ float halve(float x) { return x / 2; }
__device__ Step chosen = halve;

__global__ void evaluate(Step step) {
  const Line &line = lines[threadIdx.y];
  results[threadIdx.y][threadIdx.x] = step(line.slope * threadIdx.x + line.intercept + tuning::bias);
}

int main() {
  size_t size;
  cudaGetSymbolSize(&size, results);
  printf("results take %zu bytes\n", size);
  Line steep{10, -4};
  int hostOnly = 0, *bias;
  SHOW(cudaMemcpyToSymbol(lines, &steep, sizeof steep, sizeof steep));
  SHOW(cudaMemcpyToSymbol(lines, &steep, sizeof steep, 12));
  SHOW(cudaMemcpyToSymbol(hostOnly, &steep, 4));
  SHOW(cudaMemcpyToSymbol("lines", &steep, 4));
  SHOW(cudaMemcpyToSymbol(lines, &steep, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaGetSymbolAddress((void **)&bias, tuning::bias));
  SHOW(cudaMemset(bias, 1, 1));
  Step step;
  cudaMemcpyFromSymbol(&step, chosen, sizeof step);
  evaluate<<<1, dim3(4, 2)>>>(step);
  float *copy, row[4];
  cudaMalloc(&copy, sizeof row);
  SHOW(cudaMemcpyFromSymbolAsync(copy, results, sizeof row, sizeof row, cudaMemcpyDeviceToDevice, 0));
  cudaMemcpy(row, copy, sizeof row, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g\n", row[0], row[1], row[2], row[3]);
  cudaMemcpyFromSymbol(row, results, sizeof row);
  printf("%g %g %g %g\n", row[0], row[1], row[2], row[3]);
  cudaFree(copy);
}
