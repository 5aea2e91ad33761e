// C = A * B, a tile at a time. A block loads
// each value into shared memory once, and uses
// it T times from there.
#include <cstdio>
#define N 16
#define T 8

__global__ void mul(int *A, int *B, int *C) {
  __shared__ int a[T][T], b[T][T];
  int x = threadIdx.x, y = threadIdx.y;
  int col = blockIdx.x * T + x;
  int row = blockIdx.y * T + y;
  int sum = 0;
  for (int t = 0; t < N; t += T) {
    a[y][x] = A[row * N + t + x];
    b[y][x] = B[(t + y) * N + col];
    __syncthreads(); // both tiles are loaded
    for (int k = 0; k < T; k++)
      sum += a[y][k] * b[k][x];
    __syncthreads(); // nobody still needs them
  }
  C[row * N + col] = sum;
}

int main() {
  int *A, *B, *C;
  size_t bytes = N * N * sizeof(int);
  cudaMallocManaged(&A, bytes);
  cudaMallocManaged(&B, bytes);
  cudaMallocManaged(&C, bytes);
  for (int i = 0; i < N * N; i++) {
    A[i] = i % 5;
    B[i] = i % 3;
  }

  dim3 grid(N / T, N / T), block(T, T);
  mul<<<grid, block>>>(A, B, C);
  cudaDeviceSynchronize();

  int check = 0;
  for (int k = 0; k < N; k++)
    check += A[3 * N + k] * B[k * N + 5];
  printf("C[3][5] = %d; the CPU gets %d\n",
         C[3 * N + 5], check);

  cudaFree(A);
  cudaFree(B);
  cudaFree(C);
}
