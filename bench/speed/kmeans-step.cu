// One step of k-means: finding the nearest centre, and summing each cluster with float atomics.
#include <stdio.h>
#include <stdlib.h>

#define K 16

__global__ void assign(const float *xs, const float *ys, const float *centres, int *labels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, best = 0;
    float least = 1e30f;
    for (int c = 0; c < K; c++) {
        float dx = xs[i] - centres[2 * c], dy = ys[i] - centres[2 * c + 1];
        float distance = sqrtf(dx * dx + dy * dy);
        if (distance < least) {
            least = distance;
            best = c;
        }
    }
    labels[i] = best;
}

__global__ void sumGlobal(const float *xs, const int *labels, float *sums) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&sums[labels[i]], xs[i]);
}

__global__ void sumShared(const float *xs, const int *labels, float *sums) {
    __shared__ float local[K];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x < K) local[threadIdx.x] = 0.0f;
    __syncthreads();
    atomicAdd(&local[labels[i]], xs[i]);
    __syncthreads();
    if (threadIdx.x < K) atomicAdd(&sums[threadIdx.x], local[threadIdx.x]);
}

template <typename T, typename Fill>
T *filled(int count, Fill fill) {
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (int i = 0; i < count; i++) host[i] = fill(i);
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

template <typename T>
T *zeroed(int count) {
    T *device;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemset(device, 0, count * sizeof(T));
    return device;
}

int main() {
    const int n = 1 << 18;
    float *xs = filled<float>(n, [=](int i) { return (float)(int)((i * 2654435761u >> 7) % K); });
    float *ys = zeroed<float>(n);
    float *centres = filled<float>(2 * K, [=](int i) { return i % 2 == 0 ? i / 2 + 0.1f : 0.0f; });
    int *labels = zeroed<int>(n);
    float *sums = zeroed<float>(K);

    assign<<<n / 256, 256>>>(xs, ys, centres, labels);
    sumGlobal<<<n / 256, 256>>>(xs, labels, sums);
    sumShared<<<n / 256, 256>>>(xs, labels, sums);

    int first;
    cudaMemcpy(&first, labels, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(xs);
    cudaFree(ys);
    cudaFree(centres);
    cudaFree(labels);
    cudaFree(sums);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
