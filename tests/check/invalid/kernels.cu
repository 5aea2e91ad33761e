// Qualifiers, launches and shared arrays.
__global__ int sum() { return 0; }
//             ^^^ error: kernel-result
__global__ __host__ void both() {}
//         ^^^^^^^^ error: conflicting-qualifiers
__device__ void helper() {}
__constant__ float gain;
__global__ void floats(int n) {
    extern __shared__ float tile[];
    __shared__ int sized[n];
//                       ^ error: not-constant
    threadIdx.x = 0;
//  ^^^^^^^^^^^ error: not-assignable
    gain = 1;
//  ^^^^ error: not-assignable
}
__global__ void ints() { extern __shared__ int tile[]; }
//                                             ^^^^ error: conflicting-declaration
template <class F> __global__ void apply(F f) {}
__device__ double atomicAdd(double *address, double value) { return 0; }
//                ^^^^^^^^^ error: redefinition
int main() {
    ints();
//  ^^^^ error: kernel-not-launched
    helper<<<1, 1>>>();
//  ^^^^^^ error: not-a-kernel
    floats<<<1, 1>>>();
//  ^^^^^^^^^^^^^^^^^^ error: wrong-argument-count
    apply<<<1, 1>>>([] {});
//  ^^^^^ error: host-lambda-in-kernel
}
