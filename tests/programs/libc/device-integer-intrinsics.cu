// The integer intrinsics on awkward operands. Recorded on an H200.
#include <stdio.h>

__global__ void apply(const unsigned *values) {
    unsigned a = values[threadIdx.x], b = values[(threadIdx.x + 3) % 8], c = values[(threadIdx.x + 5) % 8];
    long long wide = (long long)a << 32 | b;
    printf("%x %x %x: %d %d %d %x %x %x %x %x %x\n", a, b, c, __ffs(a), __ffsll(wide), __clzll(wide), __byte_perm(a, b, c),
           __funnelshift_l(a, b, c), __funnelshift_lc(a, b, c), __funnelshift_r(a, b, c), __funnelshift_rc(a, b, c), __brev(a));
    printf("%d %u %u %u %d %d %u %u %d %u\n", __mul24(a, b), __umul24(a, b), __sad(a, b, c), __usad(a, b, c), __hadd(a, b),
           __rhadd(a, b), __uhadd(a, b), __urhadd(a, b), __dp4a((int)a, (int)b, (int)c), __dp4a(a, b, c));
    printf("%x %x %x %x %x %x %x %x %x %x\n", __vadd4(a, b), __vsub4(a, b), __vaddus4(a, b), __vsubus4(a, b), __vminu4(a, b),
           __vmaxu4(a, b), __vavgu4(a, b), __vabsdiffu4(a, b), __vcmpeq4(a, b), __vsadu4(a, b));
    printf("%d %d %d %lld %llu %u %d\n", __fns(a, 4, 2), __fns(a, 20, -3), __fns(a, 5, 0), __mul64hi(wide, -wide),
           __umul64hi(wide, wide), min((int)a, b), abs((int)a));
}

int main() {
    unsigned values[8] = {0, 1, 33, 0x80000000, 0xffffffff, 0x12345678, 0xdeadbeef, 0x00ff7f80}, *onDevice;
    cudaMalloc(&onDevice, sizeof values);
    cudaMemcpy(onDevice, values, sizeof values, cudaMemcpyHostToDevice);
    apply<<<1, 8>>>(onDevice);
    cudaDeviceSynchronize();
    cudaFree(onDevice);
}
