// Text that programs and lessons tend to share, so that a link can point into it and need not spell it out.
// Every `#p2.` and `#l1.` link depends on each character here. Never edit it: a new dictionary is a new version.
// Near things are cheaper to point at, so the commonest come last.

const LESSON = `---
format: 1
title: 
summary: 
minutes: 
gpu: toy
---

## Predict

:::question
:::note
:::hint
:::exercise
:::solution
::moment{view=memory view=warps view=timeline view=machine view=code
::knob{name= values=
- [ ] 
- [x] 

\`\`\`cuda
\`\`\`

What does this program print? How many times does the kernel run? Why is the output wrong? Which of these is faster?
Change the code so that it gives the same answer every time. Step forward and watch what happens when you
`;

const WORDS = `because before after between without through instead another different already always never which where
would should could there their these those that this with from into only also each every same first second last next
previous other than then when while until once twice must does not has have been are is the of the in the to the
allocate memory on the device, copy the input data from the host to the device, launch the kernel, wait for the GPU to
finish, copy the result back to the host, verify the results against the CPU reference, free device memory, clean up
number of threads per block, number of blocks in the grid, one thread per element, each thread computes, each block
shared memory, global memory, constant memory, pinned host memory, unified memory, register, bank conflict, coalesced
access, transaction, sector, warp divergence, synchronize, barrier, race condition, atomic operation, reduction, partial
sum, prefix scan, histogram, transpose, matrix multiplication, vector addition, dot product, convolution, stencil,
neighbour, boundary, distance, position, velocity, particle, image, pixel, channel, filter, radius, threshold, iteration
initialize, calculate, compute, function, parameter, argument, pointer, address, program, version, example, exercise
maximum, minimum, average, difference, tolerance, checksum, mismatches, elapsed time, bandwidth, performance, correct
`;

const CPP = String.raw`#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>
#include <string>
#include <iomanip>
#include <fstream>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstring>
#include <cstdint>
#include <cooperative_groups.h>
#include <thrust/host_vector.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include "device_launch_parameters.h"
#include <assert.h>
#include <stdint.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
namespace cg = cooperative_groups;
using namespace std;
thrust::raw_pointer_cast(thrust::device_vector<int> values.begin(), values.end(), .push_back(
template <typename T>
class Buffer {
public:
    explicit Buffer(const std::string &name) : virtual operator()(const T &other) const { return *this; }
private:
};
typedef struct {
    double x, y, z;
} enum static_cast<float>(reinterpret_cast<static_cast<int>(constexpr int uint8_t uint32_t uint64_t nullptr
switch (mode) { case 0: break; default: continue; } while (true) volatile bool false;
auto start = std::chrono::high_resolution_clock::now(); std::chrono::duration<double>(end - start).count();
std::max(std::min(std::swap(std::fabs(fmaxf(fminf(sqrtf(expf(fabsf(make_float4(INT_MAX FLT_MAX 1e-5f 0.5f * 2.0f
    float *values = new float[count];
    delete[] values;
    FILE *file = fopen(argv[1], "r"); fscanf(file, "%d", &n); fclose(file); atoi(argv[2]); memset(memcpy(strlen(
    srand(42); (float)rand() / RAND_MAX; rand() % 100; seed = seed * 1664525u + 1013904223u; 1103515245 + 12345
    std::cerr << "Error: " << std::setw(
    std::cout << "Result: " << result << " " << "\n";
    std::cout << std::endl;
    std::vector<int> expected(n);
    std::vector<float> input(N), output(N);
.data(), .size() * sizeof(
`;

const CUDA = String.raw`    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, 0); cudaGetDeviceCount(cudaSetDevice(cudaDeviceReset();
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMemcpyAsync(cudaStreamSynchronize(stream);
    cudaStreamDestroy(cudaStreamWaitEvent(cudaMallocHost(&cudaHostAlloc(cudaFreeHost(cudaMallocPitch(cudaMemcpy2D(
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds = 0;
    cudaEventElapsedTime(&ms, start, stop);
    cudaEventDestroy(start);
__constant__ float cudaMemcpyToSymbol(cudaMemcpyFromSymbol(cudaMemcpyDeviceToDevice cudaMallocManaged(&
__device__ __forceinline__ unsigned long long atomicMax(&atomicCAS(&atomicExch(__threadfence(); __syncwarp();
__host__ __device__ inline double (const float* __restrict__ __ballot_sync(__popc(
#pragma unroll
    int lane = threadIdx.x % 32, warp = threadIdx.x / warpSize;
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
#ifdef #ifndef #else
#endif

/*
 * 
 */
// ------------------------------------------------------------
#define TILE_WIDTH 16
#define BLOCK_SIZE 256
#define THREADS_PER_BLOCK 128
#define CUDA_CHECK(call)                                        \
    do {                                                        \
        cudaError_t err = (call);                               \
        if (err != cudaSuccess) {                               \
            fprintf(stderr, "CUDA error at %s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(err)); \
            exit(EXIT_FAILURE);                                 \
        }                                                       \
    } while (0)

static void check(cudaError_t status, const char *what)
{
	for (int j = 0; j < cols; j++)
	{
		for (int k = 0; k < rows; ++k) {
			cudaGetErrorName(
		}
	}
}

__global__ void matrixMul(const float *A, const float *B, float *C, int width, int height)
{
    __shared__ float tile[TILE][TILE];
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= width || y >= height) return;
    if (row < N && col < N) {
        float sum = 0.0f;
        for (int k = 0; k < N; k++) {
            sum += A[row * N + k] * B[k * N + col];
        }
        out[y * width + x] = tile[threadIdx.y][threadIdx.x];
    } else {
        atomicAdd(&counts[
    }
}

__global__ void reduce(const int *in, int *out, unsigned int size) {
  extern __shared__ int sdata[];
  int tid = threadIdx.x;
  for (int i = idx; i < n; i += blockDim.x * gridDim.x) {
  }
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (tid < stride) partial[tid] += partial[tid + stride];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}

#include <iostream>
#include <vector>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

__global__ void kernel(const unsigned char *input, float *output, int n) {
    int idx = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        data[i] = a[i] + b[i];
    }
}

int main(int argc, char **argv)
int main(void)
{
int main() {
    const int N = 1024;
    size_t bytes = N * sizeof(float);
    float *h_a = (float *)malloc(bytes);
    int *h_in = (int*)malloc(n * sizeof(int));
    for (int i = 0; i < N; i++) {
        h_a[i] = (float)(i % 
    }

    float *d_a, *d_b, *d_c;
    int *d_in, *d_out;
    cudaMalloc((void **)&d_a, size);
    cudaMalloc((void**)&d_b, sizeof(double));
    cudaMalloc(&d_in, n * sizeof(int));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    cudaMemset(d_out, 0, sizeof(unsigned));
    cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice);

    dim3 block(16, 16);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    int threadsPerBlock = 256;
    int blocks = (n + threads - 1) / threads;
    kernel<<<blocks, threads>>>(d_in, d_out, n);
    kernel<<<grid, block>>>(d_a, d_b, d_c, N);
    CUDA_CHECK(cudaGetLastError());
    cudaDeviceSynchronize();
    cudaMemcpy(h_out, d_out, sizeof(int), cudaMemcpyDeviceToHost);

    int errors = 0;
    for (int i = 0; i < n; ++i)
        if (result[i] != expected[i]) errors++;
    printf("%s\n", ok ? "PASSED" : "FAILED");
    printf("sum = %.3f, %lld %zu %u %d %d\n", 
    printf("\n");

    cudaFree(d_in);
    cudaFree(d_out);
    free(h_a);
    return 0;
}
`;

const FIELDS = `"}],"gpu":"h100","args":"","stdin":"","typed":[],"inputFiles":[]},"at":{"view":"memory","selection":{"lane":0,"warp":{"block":0,"warp":0},"display":{}},"moment":{"launch":1,"file":"main.cu","line":1,"visit":1}},"bookmarks":[{"title":"toy"}]}{"project":{"title":"Untitled","files":[{"name":"main.cu","text":"`;

/** A link holds JSON, so the text is escaped as it will be there. */
export const DICTIONARY = new TextEncoder().encode(JSON.stringify(LESSON + WORDS + CPP + CUDA) + FIELDS);
