// A captured graph allocates its own scratch memory, forks to a second stream and is replayed.
#include <cstdio>

__global__ void scale(const int *in, int *out, int factor) { out[threadIdx.x] = in[threadIdx.x] * factor; }
__global__ void add(const int *a, const int *b, int *out) { out[threadIdx.x] = a[threadIdx.x] + b[7 - threadIdx.x]; }

int main() {
  int host[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *state, *scratch;
  cudaMalloc(&state, sizeof host);
  cudaMemcpy(state, host, sizeof host, cudaMemcpyHostToDevice);
  cudaStream_t trunk, branch;
  cudaStreamCreate(&trunk);
  cudaStreamCreate(&branch);
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaGraph_t graph;
  cudaStreamBeginCapture(trunk, cudaStreamCaptureModeThreadLocal);
  cudaMallocAsync(&scratch, 2 * sizeof host, trunk);
  cudaEventRecord(event, trunk);
  cudaStreamWaitEvent(branch, event, 0);
  scale<<<1, 8, 0, trunk>>>(state, scratch, 2);
  scale<<<1, 8, 0, branch>>>(state, scratch + 8, -1);
  cudaEventRecord(event, branch);
  cudaStreamWaitEvent(trunk, event, 0);
  add<<<1, 8, 0, trunk>>>(scratch, scratch + 8, state);
  cudaFreeAsync(scratch, trunk);
  printf("%s\n", cudaGetErrorName(cudaStreamEndCapture(trunk, &graph)));
  size_t nodes;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  printf("%zu nodes\n", nodes);
  cudaGraphExec_t instance;
  cudaGraphInstantiateWithFlags(&instance, graph, 0);
  for (int round = 0; round < 3; round++) {
    cudaGraphLaunch(instance, round == 1 ? branch : trunk);
    cudaMemcpy(host, state, sizeof host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; i++) printf("%d%c", host[i], i == 7 ? '\n' : ' ');
  }
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(graph);
  cudaEventDestroy(event);
  cudaStreamDestroy(trunk);
  cudaStreamDestroy(branch);
  cudaFree(state);
}
