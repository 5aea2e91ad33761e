// What the event calls answer for unrecorded, untimed and re-recorded events.
#include <cstdio>
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void square(int *values) { values[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  cudaEvent_t start, stop, untimed, blocking, bad;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  cudaEventCreate(&blocking, cudaEventBlockingSync);
  float ms = -1;
  SHOW(cudaEventQuery(start));
  SHOW(cudaEventSynchronize(start));
  SHOW(cudaStreamWaitEvent(0, start));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW(cudaEventCreateWithFlags(&bad, cudaEventInterprocess));
  SHOW(cudaEventCreateWithFlags(&bad, 0x80));
  int *values;
  cudaMalloc(&values, 32 * sizeof(int));
  cudaEventRecord(start);
  square<<<1, 32>>>(values);
  cudaEventRecord(untimed);
  cudaEventRecordWithFlags(stop, 0, cudaEventRecordDefault);
  cudaEventRecord(blocking);
  SHOW(cudaEventSynchronize(blocking));
  SHOW(cudaEventElapsedTime(&ms, start, untimed));
  SHOW(cudaEventElapsedTime(nullptr, start, stop));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  printf("forwards is positive: %d\n", ms > 0);
  SHOW(cudaEventElapsedTime(&ms, stop, start));
  printf("backwards is negative: %d\n", ms < 0);
  SHOW(cudaEventElapsedTime(&ms, stop, stop));
  printf("to itself: %g\n", ms);
  SHOW(cudaGetLastError());
  int last;
  cudaMemcpy(&last, values + 31, sizeof last, cudaMemcpyDeviceToHost);
  printf("last %d\n", last);
  for (cudaEvent_t event : {start, stop, untimed, blocking}) cudaEventDestroy(event);
  cudaFree(values);
}
