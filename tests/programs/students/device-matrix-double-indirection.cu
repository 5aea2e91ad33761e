// Matrices from a textbook: a struct with a stride, sub-matrices by value and a CPU check.
#include <stdio.h>
#include <stdlib.h>
#include <math.h>
#define BLOCK_SIZE 4
typedef struct { int width; int height; int stride; float *elements; } Matrix;
__device__ float GetElement(const Matrix A, int row, int col) { return A.elements[row * A.stride + col]; }
__device__ Matrix GetSubMatrix(Matrix A, int row, int col) { Matrix s; s.width = s.height = BLOCK_SIZE; s.stride = A.stride; s.elements = &A.elements[A.stride * BLOCK_SIZE * row + BLOCK_SIZE * col]; return s; }
__global__ void MatMulKernel(const Matrix, const Matrix, Matrix);
Matrix upload(Matrix m, bool copy) { Matrix d; d.width = d.stride = m.width; d.height = m.height; size_t size = m.width * m.height * sizeof(float); cudaMalloc(&d.elements, size); if (copy) cudaMemcpy(d.elements, m.elements, size, cudaMemcpyHostToDevice); return d; }
Matrix make(int h, int w) { Matrix m; m.height = h; m.width = w; m.elements = (float *)malloc(sizeof(float) * w * h); for (int i = 0; i < w * h; i++) m.elements[i] = (float)rand() / (float)(RAND_MAX / 10); return m; }
int main() {
    Matrix A = make(8, 12), B = make(12, 4), C = make(8, 4), dA = upload(A, true), dB = upload(B, true), dC = upload(C, false);
    dim3 dimBlock(BLOCK_SIZE, BLOCK_SIZE), dimGrid = dim3(B.width / dimBlock.x, A.height / dimBlock.y);
    MatMulKernel<<<dimGrid, dimBlock>>>(dA, dB, dC);
    cudaMemcpy(C.elements, dC.elements, 32 * sizeof(float), cudaMemcpyDeviceToHost);
    int exact = 0; double worst = 0;
    for (int i = 0; i < 32; i++) { float s = 0; for (int k = 0; k < 12; k++) s += A.elements[i / 4 * 12 + k] * B.elements[k * 4 + i % 4]; exact += s == C.elements[i]; worst = fmax(worst, fabs(s - C.elements[i])); }
    printf("%f %f, %d exact, worst %e\n", C.elements[0], C.elements[31], exact, worst);
    cudaFree(dA.elements); cudaFree(dB.elements); cudaFree(dC.elements); free(A.elements); free(B.elements); free(C.elements);
}
__global__ void MatMulKernel(Matrix A, Matrix B, Matrix C) {
    Matrix Csub = GetSubMatrix(C, blockIdx.y, blockIdx.x); float Cvalue = 0; int row = threadIdx.y, col = threadIdx.x;
    for (int m = 0; m < (A.width / BLOCK_SIZE); ++m) {
        __shared__ float As[BLOCK_SIZE][BLOCK_SIZE]; __shared__ float Bs[BLOCK_SIZE][BLOCK_SIZE];
        As[row][col] = GetElement(GetSubMatrix(A, blockIdx.y, m), row, col); Bs[row][col] = GetElement(GetSubMatrix(B, m, blockIdx.x), row, col);
        __syncthreads();
        for (int e = 0; e < BLOCK_SIZE; ++e) Cvalue += As[row][e] * Bs[e][col];
        __syncthreads();
    }
    Csub.elements[row * Csub.stride + col] = Cvalue;
}
