// Children in one stream run in order, and named streams are joined by events.
// nvcc: -rdc=true
#include <cstdio>

__global__ void set(int *a, int v) { a[threadIdx.x] = v + threadIdx.x; }

__global__ void twice(int *a) { a[threadIdx.x] *= 2; }

__global__ void sum(int *a, int *b) { a[threadIdx.x] += b[threadIdx.x]; }

__global__ void parent(int *a) {
    a += 64 * blockIdx.x;
    if (threadIdx.x == 0) set<<<1, 32>>>(a, blockIdx.x);
    __syncthreads();
    if (threadIdx.x == 40) twice<<<1, 32>>>(a);
    __syncthreads();
    if (threadIdx.x == 0) {
        cudaStream_t s;
        cudaEvent_t e;
        cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
        cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
        set<<<1, 32, 0, s>>>(a + 32, 100);
        cudaEventRecord(e, s);
        cudaStreamWaitEvent(0, e, 0);
        sum<<<1, 32>>>(a, a + 32);
        cudaStreamDestroy(s);
        cudaEventDestroy(e);
    }
}

int main() {
    int *d, h[128];
    cudaMalloc(&d, 512);
    parent<<<2, 64>>>(d);
    cudaMemcpy(h, d, 512, cudaMemcpyDeviceToHost);
    printf("%d %d\n", h[5], h[70]);
    cudaFree(d);
}
