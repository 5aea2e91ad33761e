// Inline PTX as tutorials use it: carries, bit fields, predicates, vector loads and a shuffle scan.
#include <cstdio>

__device__ int scanStep(int value, int distance) {
  asm volatile("{ .reg .s32 other; .reg .pred inside;\n"
               "  shfl.sync.up.b32 other|inside, %0, %1, 0, 0xffffffff;\n"
               "  @inside add.s32 %0, %0, other; }"
               : "+r"(value) : "r"(distance));
  return value;
}

__global__ void compute(unsigned *words) {
  unsigned lane, below, x, y, z, w, low, high, field, merged, top, table, votes;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  asm volatile("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(words));
  asm("add.cc.u32 %0, %2, %4; addc.u32 %1, %3, %5;" : "=&r"(low), "=r"(high) : "r"(x), "r"(y), "r"(z), "r"(w));
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(field) : "r"(x), "r"(lane), "n"(6));
  asm("bfi.b32 %0, %1, %2, 8, 12;" : "=r"(merged) : "r"(x), "r"(y));
  asm("bfind.u32 %0, %1;" : "=r"(top) : "r"(y));
  asm("lop3.b32 %0, %1, %2, %3, 0xE8;" : "=r"(table) : "r"(x), "r"(y), "r"(z));
  asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 20; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(votes) : "r"(field));
  unsigned long long wide;
  asm("mov.b64 %0, {%1, %2};" : "=l"(wide) : "r"(low), "r"(high));
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"((float)lane));
  unsigned short narrow;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow) : "f"(power));
  int sum = lane;
  for (int distance = 1; distance < 32; distance *= 2) sum = scanStep(sum, distance);
  asm volatile("red.global.add.u32 [%0+16], %1;" ::"l"(words), "r"(sum) : "memory");
  asm volatile("membar.gl;" ::: "memory");
  if (lane == 9) printf("%x %llx %x %x %u %x %x %.0f %x %d\n", below, wide, field, merged, top, table, votes, power, narrow, sum);
}

int main() {
  unsigned host[5] = {0xf1234567, 0x00abcdef, 0x20000001, 5, 0}, *words;
  cudaMalloc(&words, sizeof host);
  cudaMemcpy(words, host, sizeof host, cudaMemcpyHostToDevice);
  compute<<<1, 32>>>(words);
  cudaMemcpy(host, words, sizeof host, cudaMemcpyDeviceToHost);
  printf("total %u\n", host[4]);
  cudaFree(words);
}
