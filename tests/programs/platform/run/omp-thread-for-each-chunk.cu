// Host threads from OpenMP, each with a stream, and a parallel check.
// nvcc: -Xcompiler -fopenmp
#include <cstdio>
#include <omp.h>

__global__ void add(int *a, int v) { a[threadIdx.x] = v + threadIdx.x; }

int main() {
    const int T = 4;
    int *d, h[T * 32];
    cudaMalloc(&d, sizeof h);
    omp_set_num_threads(T);
#pragma omp parallel
    {
        int me = omp_get_thread_num();
        cudaStream_t s;
        cudaStreamCreate(&s);
        add<<<1, 32, 0, s>>>(d + 32 * me, 100 * me);
        cudaStreamSynchronize(s);
        cudaStreamDestroy(s);
#pragma omp single
        printf("%d threads\n", omp_get_num_threads());
    }
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    long sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < T * 32; i++) sum += h[i];
    printf("%ld\n", sum);
    cudaFree(d);
}
