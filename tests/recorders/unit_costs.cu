// Prints, as JSON, what single operations and scattered accesses cost. The kernel time model takes its figures from it.
// nvcc -arch=sm_90 --extended-lambda -o unit_costs unit_costs.cu && ./unit_costs
#include <stdio.h>

constexpr int ROUNDS = 256;
constexpr int BLOCKS = 132 * 64;
__constant__ float constants[1024];

template <typename T, typename Operation>
__global__ void chain(T *values, long long *cycles, Operation operation) {
    T x = values[threadIdx.x], y = values[1024];
    __syncthreads();
    long long start = clock64();
#pragma unroll 8
    for (int k = 0; k < ROUNDS; k++) x = operation(x, y);
    values[threadIdx.x] = x;
    __syncthreads();
    if (threadIdx.x == 0) *cycles = clock64() - start;
}

// `latency` is from one warp. `issue` is the cycles of one scheduler for each warp, with eight warps on each.
template <typename T, typename Operation>
void measure(const char *name, T first, T second, Operation operation) {
    T host[1025], *values;
    long long *cycles, counts[2];
    for (int i = 0; i < 1025; i++) host[i] = i < 1024 ? first : second;
    cudaMalloc(&values, sizeof host);
    cudaMalloc(&cycles, sizeof *cycles);
    for (int run = 0; run < 4; run++) {
        cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
        chain<<<1, run < 2 ? 32 : 1024>>>(values, cycles, operation);
        cudaMemcpy(&counts[run / 2], cycles, sizeof *cycles, cudaMemcpyDeviceToHost);
    }
    printf("    \"%s\": { \"latency\": %.1f, \"issue\": %.1f },\n", name, (double)counts[0] / ROUNDS, counts[1] / 8.0 / ROUNDS);
    cudaFree(values);
    cudaFree(cycles);
}

#define MEASURE(name, T, first, second, formula) measure<T>(name, first, second, [] __device__(T x, T y) -> T { return formula; })
// The multiply-add keeps the argument in range, and is part of the figure.
#define FUNCTION(name) \
    MEASURE(#name "f", float, 0.5f, 0.6f, name##f(x) * 0.01f + y); \
    MEASURE(#name, double, 0.5, 0.6, name(x) * 0.01 + y)

// Groups of `together` lanes touch neighbouring words, and the groups are scattered.
__device__ unsigned scattered(int round, unsigned together, unsigned words) {
    unsigned i = (round * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x, hash = i / together * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u;
    return ((hash ^ hash >> 13) * together + i % together) & (words - 1);
}

__global__ void read(int *data, unsigned together, unsigned words) {
    int total = 0;
    for (int round = 0; round < 8; round++) total += data[scattered(round, together, words)];
    if (total == -1) data[0] = 0;
}

__global__ void write(int *data, unsigned together, unsigned words) {
    for (int round = 0; round < 8; round++) data[scattered(round, together, words)] = 0;
}

__global__ void add(int *data, unsigned together, unsigned words) {
    for (int round = 0; round < 8; round++) atomicAdd(&data[scattered(round, together, words)], 1);
}

void measureRequests(const char *name, void (*kernel)(int *, unsigned, unsigned), int *data, unsigned together, unsigned words) {
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    kernel<<<BLOCKS, 256>>>(data, together, words);
    cudaEventRecord(start);
    kernel<<<BLOCKS, 256>>>(data, together, words);
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    float ms;
    cudaEventElapsedTime(&ms, start, end);
    printf("    \"%s of %u words in %u bytes\": %.2f,\n", name, together, 4 * words, BLOCKS * 256.0 * 8 / together / (ms * 1e6));
}

int main() {
    printf("{\n  \"cycles\": {\n");
    MEASURE("float multiply-add", float, 0.5f, 0.25f, x * x + y);
    MEASURE("double multiply-add", double, 0.5, 0.25, x * x + y);
    MEASURE("int multiply-add", unsigned, 5, 3, x * x + y);
    MEASURE("int shift and xor", unsigned, 5, 3, x ^ x >> y);
    MEASURE("long multiply-add", unsigned long long, 5, 3, x * x + y);
    MEASURE("int / constant", int, 5, 1000, x / 7 + y);
    MEASURE("long / constant", long long, 5, 1ll << 40, x / 7 + y);
    MEASURE("int / same", int, 5, 1000, x / y + 77777);
    MEASURE("int /", int, 5, 1000000, y / x + 77);
    MEASURE("long /", long long, 5, 1ll << 40, y / x + 77);
    MEASURE("float /", float, 0.5f, 3.0f, y / x);
    MEASURE("double /", double, 0.5, 3.0, y / x);
    MEASURE("float to int and back", float, 0.5f, 0.5f, (int)x * y + y);
    MEASURE("float to double and back", float, 0.5f, 0.5f, x * 0.1 + 0.3);
    MEASURE("__sinf", float, 0.5f, 0.6f, __sinf(x) * 0.01f + y);
    MEASURE("__expf", float, 0.5f, 0.6f, __expf(x) * 0.01f + y);
    MEASURE("__logf", float, 0.5f, 0.6f, __logf(x) * 0.01f + y);
    MEASURE("powf", float, 0.5f, 0.6f, powf(x, y) * 0.01f + y);
    MEASURE("pow", double, 0.5, 0.6, pow(x, y) * 0.01 + y);
    MEASURE("atan2f", float, 0.5f, 0.6f, atan2f(x, y) * 0.01f + y);
    MEASURE("atan2", double, 0.5, 0.6, atan2(x, y) * 0.01 + y);
    MEASURE("fmodf", float, 2.5f, 0.6f, fmodf(x, y) + 2.0f);
    MEASURE("fmod", double, 2.5, 0.6, fmod(x, y) + 2.0);
    FUNCTION(sqrt);
    FUNCTION(rsqrt);
    FUNCTION(sin);
    FUNCTION(tan);
    FUNCTION(exp);
    FUNCTION(log);
    FUNCTION(tanh);
    FUNCTION(asin);
    FUNCTION(erf);
    MEASURE("constant, one address", int, 0, 0, __float_as_int(constants[x]));
    MEASURE("constant, 32 addresses", int, 0, 0, __float_as_int(constants[x + threadIdx.x % 32]));
    printf("    \"rounds\": %d\n  },\n  \"groupsPerNs\": {\n", ROUNDS);

    int *data;
    cudaMalloc(&data, 1 << 30);
    cudaMemset(data, 0, 1 << 30);
    for (unsigned words : {1u << 12, 1u << 21, 1u << 28})
        for (unsigned together : {1, 8, 32}) {
            measureRequests("read", read, data, together, words);
            measureRequests("write", write, data, together, words);
        }
    for (unsigned words : {1u << 3, 1u << 5, 1u << 8, 1u << 10, 1u << 12, 1u << 15, 1u << 21})
        for (unsigned together : {1, 32}) measureRequests("atomic", add, data, together, words);
    printf("    \"blocks\": %d\n  }\n}\n", BLOCKS);
    cudaFree(data);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
