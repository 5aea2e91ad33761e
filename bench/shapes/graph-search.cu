// Breadth-first search over a million vertices, a launch for each level: scattered loads, ragged loops and atomics.
#include <cstdio>
#include <cstdlib>
#include <vector>

const int N = 1 << 20;

#ifdef __CUDACC__
__global__ void expand(const int *starts, const int *edges, int *levels, const int *frontier, int size, int *next,
                       int *count, int level) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= size) return;
  int vertex = frontier[i];
  for (int e = starts[vertex]; e < starts[vertex + 1]; e++)
    if (atomicMin(&levels[edges[e]], level) > level) next[atomicAdd(count, 1)] = edges[e];
}

template <class T> T *upload(const std::vector<T> &values) {
  T *device;
  cudaMalloc(&device, values.size() * sizeof(T));
  cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

void compute(const std::vector<int> &starts, const std::vector<int> &edges, std::vector<int> &levels) {
  std::vector<int> zeros(N);
  int *arrays[] = {upload(starts), upload(edges), upload(levels), upload(zeros), upload(zeros), upload(zeros)};
  for (int size = 1, level = 1; size > 0; level++) {
    cudaMemset(arrays[5], 0, sizeof(int));
    expand<<<(size + 255) / 256, 256>>>(arrays[0], arrays[1], arrays[2], arrays[3 + level % 2], size,
                                        arrays[4 - level % 2], arrays[5], level);
    cudaMemcpy(&size, arrays[5], sizeof(int), cudaMemcpyDeviceToHost);
  }
  cudaMemcpy(levels.data(), arrays[2], N * sizeof(int), cudaMemcpyDeviceToHost);
  for (int *array : arrays) cudaFree(array);
}
#else
void compute(const std::vector<int> &starts, const std::vector<int> &edges, std::vector<int> &levels) {
  std::vector<int> queue = {0};
  for (size_t i = 0; i < queue.size(); i++)
    for (int e = starts[queue[i]]; e < starts[queue[i] + 1]; e++)
      if (levels[edges[e]] == N) {
        levels[edges[e]] = levels[queue[i]] + 1;
        queue.push_back(edges[e]);
      }
}
#endif

int main() {
  std::vector<int> starts = {0}, edges, levels(N, N);
  for (int vertex = 0; vertex < N; vertex++) {
    for (int degree = 4 + rand() % 9; degree > 0; degree--) edges.push_back(rand() % N);
    starts.push_back(edges.size());
  }
  levels[0] = 0;
  compute(starts, edges, levels);
  long long sum = 0;
  for (int level : levels) sum += level % N;
  printf("levels add up to %lld\n", sum);
}
