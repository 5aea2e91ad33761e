// Cublas gemm and level one.
// nvcc: -lcublas
#include <cstdio>
#include <cublas_v2.h>

int main() {
    cublasHandle_t c;
    cublasCreate(&c);
    float A[6] = {1, 2, 3, 4, 5, 6}, B[6] = {1, 0, -1, 2, -8, 0}, C[9], *a, *b, *o, one = 1, zero = 0, two = 2, r;
    cudaMalloc(&a, 24);
    cudaMalloc(&b, 24);
    cudaMalloc(&o, 36);
    cublasSetMatrix(2, 3, 4, A, 2, a, 2);
    cublasSetVector(6, 4, B, 1, b, 1);
    cublasSgemm(c, CUBLAS_OP_T, CUBLAS_OP_N, 3, 3, 2, &one, a, 2, b, 2, &zero, o, 3);
    cublasGetMatrix(3, 3, 4, o, 3, C, 3);
    for (float x : C) printf("%g ", x);
    cublasSaxpy(c, 6, &two, a, 1, b, 1);
    cublasSdot(c, 3, a, 2, b, 1, &r);
    printf("%g ", r);
    cublasSnrm2(c, 2, a + 2, 1, &r);
    int at;
    cublasIsamax(c, 6, b, 1, &at);
    printf("%g %d ", r, at);
    cublasSgemv(c, CUBLAS_OP_N, 2, 3, &one, a, 2, b, 1, &zero, o, 1);
    cublasSscal(c, 2, &two, o, 1);
    cublasSasum(c, 2, o, 1, &r);
    printf("%g\n", r);
    cublasStatus_t s = cublasSgemm(c, CUBLAS_OP_N, CUBLAS_OP_N, 3, 3, 2, &one, a, 2, b, 2, &zero, o, 3);
    printf("%d %s %s\n", s, cublasGetStatusName(s), cublasGetStatusString(s));
    cublasDestroy(c);
    cudaFree(a);
    cudaFree(b);
    cudaFree(o);
}
