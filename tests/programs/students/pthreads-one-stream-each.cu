// Host threads that each drive a stream of their own.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdint.h>
#define THREADS 3
#define N 40
__global__ void collatz(int *steps, int base) { long long n = base + threadIdx.x + 1; int k = 0; for (; n != 1; ++k) n = n % 2 ? 3 * n + 1 : n / 2; steps[threadIdx.x] = k; }
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; int best; sem_t done; __thread int mine = -1;
void *worker(void *arg) {
    int h[N], *d; mine = (intptr_t)arg; cudaSetDevice(0); cudaMalloc(&d, sizeof h);
    collatz<<<1, N, 0, cudaStreamPerThread>>>(d, mine * N);
    cudaMemcpyAsync(h, d, sizeof h, cudaMemcpyDeviceToHost, cudaStreamPerThread); cudaStreamSynchronize(cudaStreamPerThread); cudaFree(d);
    long sum = 0; pthread_mutex_lock(&lock);
    for (int i = 0; i < N; i++) sum += h[i], best = max(best, h[i]);
    pthread_mutex_unlock(&lock); sem_post(&done);
    pthread_exit((void *)sum);
}
int main() {
    pthread_t t[THREADS]; sem_init(&done, 0, 0);
    for (long i = 0; i < THREADS; i++) pthread_create(t + i, NULL, &worker, (void *)i);
    for (int i = 0; i < THREADS; i++) sem_wait(&done);
    for (int i = 0; i < THREADS; i++) { void *r; pthread_join(t[i], &r); printf("%ld ", (long)r); }
    printf("%d %d\n", best, mine);
}
