// Pinned, mapped and registered memory as a kernel and the pointer queries see them.
#include <cstdio>
#include <cstdlib>
#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void combine(const int *a, const int *b, int *out) { out[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x]; }

static void describe(const char *name, const void *pointer) {
  cudaPointerAttributes a;
  cudaPointerGetAttributes(&a, pointer);
  printf("%s: type %d, device %d, device pointer %d, host pointer %d\n", name, a.type, a.device,
         a.devicePointer == pointer, a.hostPointer == pointer);
}

int main() {
  int *pinned, *combined, *device, *alias;
  int *plain = static_cast<int *>(aligned_alloc(4096, 4096));
  cudaMallocHost(&pinned, 64);
  cudaHostAlloc(&combined, 64, cudaHostAllocWriteCombined | cudaHostAllocMapped | cudaHostAllocPortable);
  cudaMalloc(&device, 64);
  describe("pageable", plain);
  describe("pinned", pinned + 3);
  describe("device", device + 3);
  unsigned flags;
  cudaHostGetFlags(&flags, pinned);
  printf("pinned flags %u\n", flags);
  cudaHostGetFlags(&flags, combined);
  printf("combined flags %u\n", flags);
  SHOW(cudaHostGetFlags(&flags, plain));
  SHOW(cudaHostGetDevicePointer(&alias, plain, 0));
  SHOW(cudaHostUnregister(plain));
  SHOW(cudaHostRegister(plain, 4096, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(plain, 4096, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(pinned, 64, cudaHostRegisterDefault));
  SHOW(cudaHostGetDevicePointer(&alias, plain + 4, 0));
  describe("registered", plain);
  for (int i = 0; i < 16; i++) pinned[i] = i, combined[i] = i + 2;
  int *combinedAlias;
  cudaHostGetDevicePointer(&combinedAlias, combined, 0);
  combine<<<1, 16>>>(pinned, combinedAlias, alias);
  SHOW(cudaDeviceSynchronize());
  printf("%d %d %d\n", plain[4], plain[5], plain[19]);
  SHOW(cudaHostUnregister(plain));
  describe("unregistered", plain);
  SHOW(cudaFreeHost(nullptr));
  free(plain);
  cudaFreeHost(pinned);
  cudaFreeHost(combined);
  cudaFree(device);
}
