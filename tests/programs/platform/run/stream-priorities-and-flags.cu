// Streams keep their flags and priorities, and a priority outside the range is clamped.
#include <cstdio>

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }

int main() {
  int least, greatest;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  printf("range %d to %d\n", least, greatest);
  const int asked[4] = {7, 0, -2, -100};
  cudaStream_t streams[4];
  int *digits;
  cudaMalloc(&digits, sizeof asked);
  for (int i = 0; i < 4; i++) {
    cudaStreamCreateWithPriority(&streams[i], i % 2 ? cudaStreamNonBlocking : cudaStreamDefault, asked[i]);
    int priority;
    unsigned flags;
    cudaStreamGetPriority(streams[i], &priority);
    cudaStreamGetFlags(streams[i], &flags);
    printf("asked %d, got %d, flags %u\n", asked[i], priority, flags);
    cudaMemsetAsync(digits + i, 0, sizeof(int), streams[i]);
    for (int k = 1; k <= 3; k++) append<<<1, 1, 0, streams[i]>>>(digits + i, i + k);
  }
  // Destroying a busy stream lets its work finish.
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
  cudaDeviceSynchronize();
  append<<<1, 1, 0, cudaStreamPerThread>>>(digits, 8);
  append<<<1, 1, 0, cudaStreamLegacy>>>(digits, 9);
  int host[4];
  cudaMemcpy(host, digits, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);
  cudaStream_t bad;
  printf("bad flags: %s\n", cudaGetErrorName(cudaStreamCreateWithFlags(&bad, 0x40)));
  printf("last: %s\n", cudaGetErrorName(cudaGetLastError()));
  unsigned flags = 9;
  cudaStreamGetFlags(0, &flags);
  printf("default stream flags %u\n", flags);
  cudaFree(digits);
}
