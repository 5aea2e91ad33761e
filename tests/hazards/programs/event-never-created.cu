// Event never created.
#include <cstdio>
int main() { cudaEvent_t a;
  cudaEventRecord(a); // hazard: api-error // hazard: uninitialized-read
}
