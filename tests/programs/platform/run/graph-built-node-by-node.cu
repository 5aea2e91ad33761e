// A diamond of graph nodes is built by hand, launched, given a new argument and launched again.
#include <cstdio>

__global__ void addTo(int *values, int amount) { values[threadIdx.x] += amount * threadIdx.x; }
void CUDART_CB print(void *data) {
  for (int i = 0; i < 8; i++) printf("%d%c", static_cast<int *>(data)[i], i == 7 ? '\n' : ' ');
}

int main() {
  int *device, *host;
  cudaMalloc(&device, 8 * sizeof(int));
  cudaMallocHost(&host, 8 * sizeof(int));
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t set, halves[2], join, copy, report;
  cudaMemsetParams fill = {};
  fill.dst = device;
  fill.value = 1000;
  fill.elementSize = sizeof(int);
  fill.width = 8;
  fill.height = 1;
  cudaGraphAddMemsetNode(&set, graph, nullptr, 0, &fill);
  int *part, amount;
  void *arguments[] = {&part, &amount};
  cudaKernelNodeParams kernel = {};
  kernel.func = (void *)addTo;
  kernel.gridDim = dim3(1);
  kernel.blockDim = dim3(4);
  kernel.kernelParams = arguments;
  for (int i = 0; i < 2; i++) {
    part = device + 4 * i;
    amount = i + 1;
    cudaGraphAddKernelNode(&halves[i], graph, &set, 1, &kernel);
  }
  cudaGraphAddEmptyNode(&join, graph, halves, 2);
  cudaGraphAddMemcpyNode1D(&copy, graph, &join, 1, host, device, 8 * sizeof(int), cudaMemcpyDeviceToHost);
  cudaHostNodeParams callback = {print, host};
  cudaGraphAddHostNode(&report, graph, &copy, 1, &callback);
  size_t nodes, roots;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  cudaGraphNodeType type;
  cudaGraphNodeGetType(join, &type);
  printf("%zu nodes, %zu root, join is type %d\n", nodes, roots, type);
  cudaGraphExec_t instance;
  cudaGraphInstantiate(&instance, graph, nullptr, nullptr, 0);
  cudaGraphLaunch(instance, 0);
  amount = -50;
  cudaGraphExecKernelNodeSetParams(instance, halves[1], &kernel);
  cudaGraphLaunch(instance, 0);
  cudaDeviceSynchronize();
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(graph);
  cudaFreeHost(host);
  cudaFree(device);
}
