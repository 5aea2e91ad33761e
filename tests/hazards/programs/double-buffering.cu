// Correct: events keep a copy stream and a compute stream off each other's buffer.
#include <cstdio>
__global__ void add(const int *chunk, int *sum) { atomicAdd(sum, chunk[threadIdx.x]); }
int main() {
  int *host, *buffer[2], *sum, result;
  cudaStream_t copy, work;
  cudaEvent_t filled[2], drained[2];
  cudaMallocHost(&host, 6 * 64 * sizeof(int));
  for (int i = 0; i < 6 * 64; i++) host[i] = i;
  cudaMalloc(&sum, sizeof(int)), cudaMemset(sum, 0, sizeof(int));
  cudaStreamCreate(&copy), cudaStreamCreate(&work);
  for (int b = 0; b < 2; b++) {
    cudaMalloc(&buffer[b], 64 * sizeof(int));
    cudaEventCreate(&filled[b]), cudaEventCreate(&drained[b]);
  }
  for (int chunk = 0; chunk < 6; chunk++) {
    int b = chunk % 2;
    cudaStreamWaitEvent(copy, drained[b]);
    cudaMemcpyAsync(buffer[b], host + 64 * chunk, 64 * sizeof(int), cudaMemcpyHostToDevice, copy);
    cudaEventRecord(filled[b], copy);
    cudaStreamWaitEvent(work, filled[b]);
    add<<<1, 64, 0, work>>>(buffer[b], sum);
    cudaEventRecord(drained[b], work);
  }
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d\n", result);
  cudaFreeHost(host), cudaFree(buffer[0]), cudaFree(buffer[1]), cudaFree(sum);
}
