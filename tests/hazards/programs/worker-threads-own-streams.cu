// Correct: host threads share a lock, a static, a stream of text and a future, each with its own GPU stream.
#include <cstdio>
#include <future>
#include <iostream>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>
__global__ void fill(int *a, int value) { a[threadIdx.x] = value; }
const std::string &label() {
  static std::string text = "worker";
  return text;
}
thread_local int calls;
int main() {
  int *results, total = 0;
  cudaMallocHost(&results, 4 * 32 * sizeof(int));
  std::mutex lock;
  std::once_flag once;
  auto scale = std::make_shared<int>(0);
  std::vector<std::thread> workers;
  for (int id = 0; id < 3; id++) {
    workers.emplace_back([&, id, scale] {
      std::call_once(once, [&] { *scale = 2; });
      cudaStream_t stream;
      cudaStreamCreate(&stream);
      fill<<<1, 32, 0, stream>>>(results + 32 * id, id * *scale + calls++);
      cudaStreamSynchronize(stream);
      cudaStreamDestroy(stream);
      std::cout << label() << std::endl;
      std::lock_guard<std::mutex> held(lock);
      total += results[32 * id];
    });
  }
  auto last = std::async(std::launch::async, [&] { return results[96] = 5; });
  const int extra = last.get() + results[96];
  for (auto &worker : workers) worker.join();
  printf("%d\n", total + extra + results[32]);
  cudaFreeHost(results);
}
