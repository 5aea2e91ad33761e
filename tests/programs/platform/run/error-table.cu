// Every error code that the runtime knows, with its name and its string.
#include <cstdio>
#include <cstring>

static void show(int code) {
  cudaError_t error = static_cast<cudaError_t>(code);
  printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
}

int main() {
  const char *unknown = cudaGetErrorName(static_cast<cudaError_t>(998));
  int known = 0;
  for (int code = 0; code < 1000; code++) {
    if (!strcmp(cudaGetErrorName(static_cast<cudaError_t>(code)), unknown)) continue;
    show(code);
    known++;
  }
  show(998);
  show(cudaErrorApiFailureBase);
  printf("%d known\n", known);
  int runtime;
  cudaRuntimeGetVersion(&runtime);
  printf("runtime %d, header %d\n", runtime, CUDART_VERSION);
  printf("last %d\n", cudaGetLastError());
}
