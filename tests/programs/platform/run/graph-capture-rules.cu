// A capture runs nothing, freezes its arguments, can update an instance, and is spoilt by a wait.
#include <cstdio>
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void add(int *value, int amount) { *value += amount; }
void CUDART_CB print(void *value) { printf("host node sees %d\n", *static_cast<int *>(value)); }

static void status(cudaStream_t stream) {
  cudaStreamCaptureStatus now;
  cudaStreamIsCapturing(stream, &now);
  printf("capture status %d\n", now);
}

int main() {
  int *device, *host;
  cudaMalloc(&device, sizeof(int));
  cudaMallocHost(&host, sizeof(int));
  cudaMemset(device, 0, sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graphs[2], spoilt;
  for (int i = 0; i < 2; i++) {
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    add<<<1, 1, 0, stream>>>(device, i ? 100 : 1);
    cudaMemcpyAsync(host, device, sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, print, host);
    status(stream);
    cudaStreamEndCapture(stream, &graphs[i]);
  }
  size_t nodes;
  cudaGraphGetNodes(graphs[0], nullptr, &nodes);
  printf("%zu nodes\n", nodes);
  cudaGraphExec_t instance;
  cudaGraphInstantiate(&instance, graphs[0], 0);
  for (int i = 0; i < 2; i++) cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);
  cudaGraphExecUpdateResultInfo info;
  SHOW(cudaGraphExecUpdate(instance, graphs[1], &info));
  for (cudaGraph_t graph : graphs) cudaGraphDestroy(graph);
  cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);
  SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(stream, &spoilt));
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamSynchronize(stream));
  status(stream);
  SHOW(cudaMemsetAsync(device, 0, sizeof(int), stream));
  SHOW(cudaStreamEndCapture(stream, &spoilt));
  printf("no graph: %d\n", spoilt == nullptr);
  status(stream);
  cudaGraphExecDestroy(instance);
  cudaStreamDestroy(stream);
  cudaFreeHost(host);
  cudaFree(device);
}
