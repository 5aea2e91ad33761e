// Host functions and callbacks run in stream order and may touch the pinned buffer between copies.
#include <cstdio>
#include <thread>

struct Stage {
  int *buffer;
  int round;
  cudaStream_t stream;
  std::thread::id mainThread;
};

__global__ void triple(int *values) { values[threadIdx.x] *= 3; }

void CUDART_CB report(cudaStream_t stream, cudaError_t status, void *data) {
  Stage *stage = static_cast<Stage *>(data);
  printf("round %d: %s, same stream %d, main thread %d, ends %d %d\n", stage->round++, cudaGetErrorName(status),
         stream == stage->stream, std::this_thread::get_id() == stage->mainThread, stage->buffer[0], stage->buffer[15]);
}

int main() {
  Stage stage{nullptr, 0, nullptr, std::this_thread::get_id()};
  cudaMallocHost(&stage.buffer, 16 * sizeof(int));
  cudaStreamCreate(&stage.stream);
  for (int i = 0; i < 16; i++) stage.buffer[i] = i;
  int *device;
  cudaMalloc(&device, 16 * sizeof(int));
  cudaHostFn_t bump = [](void *data) {
    for (int i = 0; i < 16; i++) static_cast<Stage *>(data)->buffer[i]++;
  };
  for (int round = 0; round < 3; round++) {
    cudaLaunchHostFunc(stage.stream, bump, &stage);
    cudaMemcpyAsync(device, stage.buffer, 16 * sizeof(int), cudaMemcpyDefault, stage.stream);
    triple<<<1, 16, 0, stage.stream>>>(device);
    cudaMemcpyAsync(stage.buffer, device, 16 * sizeof(int), cudaMemcpyDefault, stage.stream);
    cudaStreamAddCallback(stage.stream, report, &stage, 0);
  }
  cudaStreamSynchronize(stage.stream);
  printf("rounds %d\n", stage.round);
  printf("flags must be zero: %s\n", cudaGetErrorName(cudaStreamAddCallback(stage.stream, report, &stage, 1)));
  cudaStreamDestroy(stage.stream);
  cudaFreeHost(stage.buffer);
  cudaFree(device);
}
