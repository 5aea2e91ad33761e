// Bitonic sort of a million keys in 210 launches, checked against std::sort.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

const int N = 1 << 20;

#ifdef __CUDACC__
__host__ __device__
#endif
void exchange(int *keys, int i, int distance, int run) {
  int partner = i ^ distance;
  if (partner < i) return;
  int a = keys[i], b = keys[partner];
  if ((a > b) == ((i & run) == 0)) {
    keys[i] = b;
    keys[partner] = a;
  }
}

#ifdef __CUDACC__
__global__ void pass(int *keys, int distance, int run) {
  exchange(keys, blockIdx.x * blockDim.x + threadIdx.x, distance, run);
}

void compute(int *keys) {
  int *device;
  cudaMalloc(&device, N * sizeof(int));
  cudaMemcpy(device, keys, N * sizeof(int), cudaMemcpyHostToDevice);
  for (int run = 2; run <= N; run *= 2)
    for (int distance = run / 2; distance > 0; distance /= 2) pass<<<N / 256, 256>>>(device, distance, run);
  cudaMemcpy(keys, device, N * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(device);
}
#else
void compute(int *keys) {
  for (int run = 2; run <= N; run *= 2)
    for (int distance = run / 2; distance > 0; distance /= 2)
      for (int i = 0; i < N; i++) exchange(keys, i, distance, run);
}
#endif

int main() {
  std::vector<int> keys(N);
  for (int &key : keys) key = rand();
  std::vector<int> expected = keys;
  std::sort(expected.begin(), expected.end());
  compute(keys.data());
  printf("%s, median %d\n", keys == expected ? "sorted" : "wrong", keys[N / 2]);
}
