// Inline PTX with inputs, outputs and operands that are both.
#include <cstdio>

__global__ void mix(unsigned *out, float x) {
    unsigned lane, field, total = 5;
    float fused;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    asm("bfe.u32 %0, %1, %2, 4;" : "=r"(field) : "r"(0xabcd), "r"(lane * 4));
    asm("add.u32 %0, %0, %1;" : "+r"(total) : "n"(7));
    asm("fma.rn.f32 %0, %1, %1, %1;" : "=f"(fused) : "f"(x));
    asm volatile("st.global.u32 [%0], %1;" ::"l"(out + lane), "r"(field + total + (unsigned)fused)
                 : "memory");
}

int main() {
    unsigned out[4], *d_out;
    cudaMalloc(&d_out, sizeof out);
    mix<<<1, 4>>>(d_out, 3);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (unsigned value : out) printf("%u\n", value);
    cudaFree(d_out);
}
