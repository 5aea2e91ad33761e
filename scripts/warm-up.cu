// The build runs this, so that the command's code cache holds what long runs need: see vite.cli.config.ts.
// Its loops are just long enough to be compiled.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define BLOCK 256
const int N = 1 << 15;

struct Point {
    float x, y;
};

__constant__ float weights[3] = {0.25f, 0.5f, 0.25f};

__device__ float distance(Point a, Point b) { return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

__global__ void smooth(const float *in, float *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || x >= width - 1 || y >= height) return;
    float sum = 0;
    for (int k = 0; k < 3; k++) sum += weights[k] * in[y * width + x + k - 1];
    out[y * width + x] = fminf(sum, distance({1, 2}, {sum, expf(-sum)}));
}

__global__ void total(const float *in, double *sum, int *bins, int n) {
    __shared__ float partial[BLOCK];
    int t = threadIdx.x;
    float mine = 0;
    for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) {
        mine += in[i];
        atomicAdd(&bins[(int)in[i] % 8], 1);
    }
    partial[t] = mine;
    __syncthreads();
    for (int half = BLOCK / 2; half >= 32; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t >= 32) return;
    mine = partial[t];
    for (int delta = 16; delta > 0; delta >>= 1) mine += __shfl_down_sync(0xffffffff, mine, delta);
    if (t == 0) atomicAdd(sum, (double)mine);
}

__global__ void countBits(unsigned char *counts) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
    for (unsigned long long left = i * 3ull; left != 0; left /= 2) count += left % 2 ? 1 : 0;
    counts[i] = count;
    if (i == 0) printf("thread %d has %d bits\n", i, count);
}

int main() {
    float *values = (float *)malloc(N * sizeof(float)), *in, *out;
    double *sum, found, expected = 0;
    int *bins;
    unsigned char *counts;
    srand(1);
    for (int i = 0; i < N; i++) values[i] = rand() / (float)RAND_MAX * 8;
    cudaMalloc(&in, N * sizeof(float));
    cudaMalloc(&out, N * sizeof(float));
    cudaMalloc(&sum, sizeof(double));
    cudaMalloc(&counts, N);
    cudaMallocManaged(&bins, 8 * sizeof(int));
    memset(bins, 0, 8 * sizeof(int));
    cudaMemset(out, 0, N * sizeof(float));
    cudaMemset(sum, 0, sizeof(double));
    cudaMemcpy(in, values, N * sizeof(float), cudaMemcpyHostToDevice);
    for (int round = 0; round < 2; round++) {
        smooth<<<dim3(16, 8), dim3(16, 16)>>>(in, out, 256, N / 256);
        std::swap(in, out);
    }
    total<<<64, BLOCK>>>(in, sum, bins, N);
    countBits<<<N / BLOCK, BLOCK>>>(counts);
    cudaDeviceSynchronize();
    cudaMemcpy(values, in, N * sizeof(float), cudaMemcpyDeviceToHost);
    cudaMemcpy(&found, sum, sizeof(double), cudaMemcpyDeviceToHost);
    for (int i = 0; i < N; i++) expected += std::max(0.0f, values[i]);
    printf("%s: %.3f and %g, %d in the first bin\n", cudaGetErrorString(cudaGetLastError()), found, expected, bins[0]);
    for (void *each : {(void *)in, (void *)out, (void *)sum, (void *)bins, (void *)counts}) cudaFree(each);
    free(values);
    return fabs(found - expected) < 1 ? 0 : 1;
}
