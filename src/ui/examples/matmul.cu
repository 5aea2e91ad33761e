// C = A * B, a tile at a time. A block loads each
// value once into shared memory, and uses it T
// times from there.
#include <cstdio>
#define N 16
#define T 8

__global__ void mul(float *A, float *B, float *C) {
  __shared__ float a[T][T], b[T][T];
  int x = threadIdx.x, y = threadIdx.y;
  int col = blockIdx.x * T + x;
  int row = blockIdx.y * T + y;
  float sum = 0;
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
  float *A, *B, *C;
  size_t bytes = N * N * sizeof(float);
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

  float check = 0;
  for (int k = 0; k < N; k++)
    check += A[3 * N + k] * B[k * N + 5];
  printf("C[3][5] = %g; the CPU gets %g\n",
         C[3 * N + 5], check);

  cudaFree(A);
  cudaFree(B);
  cudaFree(C);
}
