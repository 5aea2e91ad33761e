// Byte-wise SIMD, dot products, cache-hinted accesses and the address-space predicates.
#include <cstdio>
#define SHOW(value) printf("%s = %x\n", #value, (unsigned)(value))

__constant__ int constantWord = 1;

__global__ void compute(unsigned *words) {
  __shared__ int sharedWord;
  unsigned a = __ldcg(words), b = __ldcs(words + 1);
  SHOW(__vadd4(a, b)), SHOW(__vaddus4(a, b)), SHOW(__vsubss2(a, b)), SHOW(__vabsdiffu4(a, b));
  SHOW(__vsadu4(a, b)), SHOW(__vavgu4(a, b)), SHOW(__vcmpgtu4(a, b)), SHOW(__vmaxs4(a, b)), SHOW(__vsetlts2(a, b));
  SHOW(__dp4a((int)a, (int)b, 5)), SHOW(__dp2a_lo(a, b, 5u));
  SHOW(__byte_perm(a, b, 0x7250)), SHOW(__funnelshift_l(a, b, 36)), SHOW(__funnelshift_rc(a, b, 36));
  SHOW(__fns(a, 4, 3)), SHOW(__brevll(a) >> 32), SHOW(__clzll(b)), SHOW(__mul24(a, b)), SHOW(__umulhi(a, b));
  SHOW(__usad(a, b, 1)), SHOW(__rhadd(a, b)), SHOW(__vimax3_s32(a, b, 7)), SHOW(__viaddmin_s32(a, b, 7));
  SHOW(__float2int_rn(a % 4 + 0.5f)), SHOW(__float2uint_rz(-1.0f * b)), SHOW(__double2hiint(a));
  SHOW(__float_as_uint(__uint2float_rd(a))), SHOW(__float_as_int(__saturatef(b))), SHOW(__float_as_int(__frcp_ru(b)));
  SHOW(__isGlobal(words)), SHOW(__isShared(words)), SHOW(__isShared(&sharedWord)), SHOW(__isConstant(&constantWord));
  __stcg(words, a ^ b);
  __stwt(words + 1, a & b);
  long long start = clock64();
  __nanosleep(100);
  SHOW(clock64() > start);
}

int main() {
  unsigned host[2] = {0x80f17f23, 0x7f2081f4}, *words;
  cudaMalloc(&words, sizeof host);
  cudaMemcpy(words, host, sizeof host, cudaMemcpyHostToDevice);
  compute<<<1, 1>>>(words);
  cudaMemcpy(host, words, sizeof host, cudaMemcpyDeviceToHost);
  printf("%x %x\n", host[0], host[1]);
  cudaFree(words);
}
