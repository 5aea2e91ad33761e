// Host threads share memory and events, but each has its own last error and per-thread stream.
#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>
#include <thread>

__global__ void ramp(int *values, int step) { values[threadIdx.x] = threadIdx.x * step; }
__global__ void total(const int *values, int *sum) { atomicAdd(sum, values[threadIdx.x]); }

int main() {
  int *values, *sum;
  cudaMalloc(&values, 64 * sizeof(int));
  cudaMalloc(&sum, sizeof(int));
  cudaEvent_t filled;
  cudaEventCreateWithFlags(&filled, cudaEventDisableTiming);
  std::mutex mutex;
  std::condition_variable changed;
  bool recorded = false;
  cudaError_t producerError;
  std::thread producer([&] {
    ramp<<<1, 64, 0, cudaStreamPerThread>>>(values, 3);
    cudaEventRecord(filled, cudaStreamPerThread);
    ramp<<<0, 64>>>(values, 5);
    producerError = cudaPeekAtLastError();
    std::lock_guard<std::mutex> lock(mutex);
    recorded = true;
    changed.notify_one();
  });
  std::future<int> consumer = std::async(std::launch::async, [&] {
    std::unique_lock<std::mutex> lock(mutex);
    changed.wait(lock, [&] { return recorded; });
    printf("consumer sees %s\n", cudaGetErrorName(cudaGetLastError()));
    int host;
    cudaMemsetAsync(sum, 0, sizeof(int), cudaStreamPerThread);
    cudaStreamWaitEvent(cudaStreamPerThread, filled, 0);
    total<<<1, 64, 0, cudaStreamPerThread>>>(values, sum);
    cudaMemcpyAsync(&host, sum, sizeof host, cudaMemcpyDeviceToHost, cudaStreamPerThread);
    cudaStreamSynchronize(cudaStreamPerThread);
    return host;
  });
  printf("sum %d\n", consumer.get());
  producer.join();
  printf("producer saw %s, main sees %s\n", cudaGetErrorName(producerError), cudaGetErrorName(cudaGetLastError()));
  cudaEventDestroy(filled);
  cudaFree(values);
  cudaFree(sum);
}
