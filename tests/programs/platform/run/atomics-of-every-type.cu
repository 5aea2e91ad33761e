// Atomics on each type and scope that the hardware offers, with order-independent results.
#include <cstdio>
#include <cuda_fp16.h>

struct Cells {
  unsigned up, down, bits;
  int low, scoped;
  long long high;
  unsigned long long wide, mask;
  double sum;
  float2 pair;
  __half2 halves;
  __half half;
  unsigned short narrow;
};

__global__ void hammer(Cells *c) {
  __shared__ int local;
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) local = 0;
  __syncthreads();
  atomicInc(&c->up, 16);
  atomicDec(&c->down, 12);
  atomicXor(&c->bits, id * 2654435761u);
  atomicMin_system(&c->low, 50 - id * 3);
  atomicMax(&c->high, (id - 90LL) << 33);
  atomicAdd(&c->wide, 1ULL << 31);
  atomicOr(&c->mask, 1ULL << (id * 2 % 64));
  atomicAdd(&c->sum, id * 0.25);
  atomicAdd(&c->pair, make_float2(1, -0.5f));
  atomicAdd(&c->halves, __floats2half2_rn(1, 2));
  atomicAdd(&c->half, __float2half(0.5f));
  atomicSub_block(&local, threadIdx.x);
  unsigned short seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(&c->narrow, expected, (unsigned short)(expected + 1000));
  } while (seen != expected);
  __threadfence_system();
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&c->scoped, atomicExch_block(&local, 0));
}

int main() {
  Cells *device, c;
  cudaMalloc(&device, sizeof c);
  cudaMemset(device, 0, sizeof c);
  hammer<<<2, 48>>>(device);
  cudaMemcpy(&c, device, sizeof c, cudaMemcpyDeviceToHost);
  printf("%u %u %x %d %d\n", c.up, c.down, c.bits, c.low, c.scoped);
  printf("%lld %llu %llx %g\n", c.high, c.wide, c.mask, c.sum);
  printf("%g %g %g %g %g %u\n", c.pair.x, c.pair.y, __low2float(c.halves), __high2float(c.halves), __half2float(c.half), c.narrow);
  cudaFree(device);
}
