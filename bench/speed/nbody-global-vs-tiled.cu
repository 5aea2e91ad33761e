// Gravity between all pairs of bodies, read from global memory and through shared tiles.
#include <stdio.h>
#include <stdlib.h>

#define TILE 128

__device__ float pull(float4 me, float4 other) {
    float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
    float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
    return other.w * dx * inverse * inverse * inverse;
}

__global__ void forcesGlobal(const float4 *bodies, float *force, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 me = bodies[i];
    float total = 0.0f;
    for (int j = 0; j < n; j++) total += pull(me, bodies[j]);
    force[i] = total;
}

__global__ void forcesTiled(const float4 *bodies, float *force, int n) {
    __shared__ float4 tile[TILE];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 me = bodies[i];
    float total = 0.0f;
    for (int start = 0; start < n; start += TILE) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < TILE; j++) total += pull(me, tile[j]);
        __syncthreads();
    }
    force[i] = total;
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
    const int n = 768;
    float4 *bodies = filled<float4>(n, [=](int i) { return make_float4(i % 13, i % 7, i % 5, 1.0f); });
    float *force = zeroed<float>(n);

    forcesGlobal<<<n / TILE, TILE>>>(bodies, force, n);
    forcesTiled<<<n / TILE, TILE>>>(bodies, force, n);

    float first;
    cudaMemcpy(&first, force, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(bodies);
    cudaFree(force);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
