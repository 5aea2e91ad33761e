// Shuffles move their engine on, and the packed intrinsics agree at the ends of each lane's range.
#include <cstdio>
#include <thrust/random.h>
#include <thrust/shuffle.h>
#define BOTH(name) printf(#name " %08x %08x\n", __v##name##2(a, b), __v##name##4(a, b))
#define ALONE(name) printf(#name " %08x %08x\n", __v##name##2(a), __v##name##4(a))

static void show(const int *values, int count) {
  for (int i = 0; i < count; i++) printf("%d%c", values[i], i == count - 1 ? '\n' : ' ');
}

__global__ void packed(unsigned a, unsigned b) {
  BOTH(add), BOTH(sub), BOTH(addss), BOTH(addus), BOTH(subss), BOTH(subus), BOTH(mins), BOTH(minu), BOTH(maxs);
  BOTH(avgs), BOTH(avgu), BOTH(haddu), BOTH(absdiffs), BOTH(absdiffu), BOTH(sads), BOTH(sadu);
  BOTH(cmpne), BOTH(cmples), BOTH(cmpgeu), BOTH(seteq), BOTH(setgts), BOTH(setltu);
  ALONE(abs), ALONE(neg), ALONE(absss), ALONE(negss);
  unsigned permuted, shifted;
  asm("prmt.b32 %0, %1, %2, 0xb86c;" : "=r"(permuted) : "r"(a), "r"(b));
  asm("shf.l.wrap.b32 %0, %1, %2, 37;" : "=r"(shifted) : "r"(a), "r"(b));
  printf("%d %08x %08x\n", __dp2a_hi((int)a, (int)b, 3), permuted, shifted);
}

int main() {
  int values[40], copy[40];
  for (int i = 0; i < 40; i++) values[i] = i;
  thrust::default_random_engine engine(7);
  for (int count : {5, 17, 40}) {
    thrust::shuffle_copy(values, values + count, copy, engine);
    show(copy, count);
  }
  thrust::shuffle(values, values + 12, engine);
  show(values, 12);
  packed<<<1, 1>>>(0x8000fd7f, 0x7f00fe02);
  cudaDeviceSynchronize();
}
