// A typical assignment, as a subject for the compile benchmark: matrices, two kernels, a reduction and a report.
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <vector>

#define TILE 16
#define CHECK(call)                                                                       \
    do {                                                                                  \
        cudaError_t status = (call);                                                      \
        if (status != cudaSuccess) {                                                      \
            std::cerr << "line " << __LINE__ << ": " << cudaGetErrorString(status) << "\n"; \
            exit(1);                                                                      \
        }                                                                                 \
    } while (0)

class Matrix {
public:
    Matrix(int rows, int columns) : rows_(rows), columns_(columns), values_(rows * columns, 0.0f) {}

    int rows() const { return rows_; }
    int columns() const { return columns_; }
    size_t bytes() const { return values_.size() * sizeof(float); }
    float *data() { return values_.data(); }
    const float *data() const { return values_.data(); }
    float &operator()(int row, int column) { return values_[row * columns_ + column]; }
    float operator()(int row, int column) const { return values_[row * columns_ + column]; }

    void randomize() {
        for (float &value : values_) value = rand() % 10;
    }

private:
    int rows_;
    int columns_;
    std::vector<float> values_;
};

template <typename T>
class DeviceBuffer {
public:
    explicit DeviceBuffer(size_t count) : count_(count) { CHECK(cudaMalloc(&data_, count * sizeof(T))); }
    DeviceBuffer(const DeviceBuffer &) = delete;
    ~DeviceBuffer() { cudaFree(data_); }

    T *get() { return data_; }
    void upload(const T *source) { CHECK(cudaMemcpy(data_, source, count_ * sizeof(T), cudaMemcpyHostToDevice)); }
    void download(T *target) { CHECK(cudaMemcpy(target, data_, count_ * sizeof(T), cudaMemcpyDeviceToHost)); }

private:
    T *data_ = nullptr;
    size_t count_;
};

class Timer {
public:
    Timer() {
        cudaEventCreate(&start_);
        cudaEventCreate(&stop_);
        cudaEventRecord(start_);
    }

    ~Timer() {
        cudaEventDestroy(start_);
        cudaEventDestroy(stop_);
    }

    float milliseconds() {
        float elapsed = 0;
        cudaEventRecord(stop_);
        cudaEventSynchronize(stop_);
        cudaEventElapsedTime(&elapsed, start_, stop_);
        return elapsed;
    }

private:
    cudaEvent_t start_, stop_;
};

struct Result {
    const char *name;
    float milliseconds;
    float error;
};

__global__ void multiplyNaive(const float *a, const float *b, float *c, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
}

__global__ void multiplyTiled(const float *a, const float *b, float *c, int n) {
    __shared__ float left[TILE][TILE];
    __shared__ float right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y;
    int column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int base = 0; base < n; base += TILE) {
        left[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0.0f;
        right[y][x] = column < n && base + y < n ? b[(base + y) * n + column] : 0.0f;
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE; k++) {
            sum += left[y][k] * right[k][x];
        }
        __syncthreads();
    }
    if (row < n && column < n) c[row * n + column] = sum;
}

template <typename T>
__device__ T warpSum(T value) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2) {
        value += __shfl_down_sync(0xffffffff, value, offset);
    }
    return value;
}

template <typename T>
__global__ void total(const T *values, T *result, int count) {
    T sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        sum += values[i];
    }
    sum = warpSum(sum);
    if (threadIdx.x % warpSize == 0) atomicAdd(result, sum);
}

Matrix multiplyOnHost(const Matrix &a, const Matrix &b) {
    Matrix c(a.rows(), b.columns());
    for (int row = 0; row < c.rows(); row++) {
        for (int column = 0; column < c.columns(); column++) {
            for (int k = 0; k < a.columns(); k++) {
                c(row, column) += a(row, k) * b(k, column);
            }
        }
    }
    return c;
}

float largestDifference(const Matrix &a, const Matrix &b) {
    float largest = 0;
    for (int row = 0; row < a.rows(); row++) {
        for (int column = 0; column < a.columns(); column++) {
            largest = std::fmax(largest, std::fabs(a(row, column) - b(row, column)));
        }
    }
    return largest;
}

std::ostream &operator<<(std::ostream &out, const Result &result) {
    return out << result.name << ": " << result.milliseconds << " ms, error " << result.error;
}

int main(int argc, char **argv) {
    const int n = argc > 1 ? atoi(argv[1]) : 48;
    Matrix a(n, n), b(n, n), c(n, n);
    a.randomize();
    b.randomize();
    const Matrix expected = multiplyOnHost(a, b);

    DeviceBuffer<float> deviceA(n * n), deviceB(n * n), deviceC(n * n), deviceSum(1);
    deviceA.upload(a.data());
    deviceB.upload(b.data());

    dim3 threads(TILE, TILE);
    dim3 blocks((n + TILE - 1) / TILE, (n + TILE - 1) / TILE);
    std::vector<Result> results;
    for (int tiled = 0; tiled < 2; tiled++) {
        Timer timer;
        if (tiled) {
            multiplyTiled<<<blocks, threads>>>(deviceA.get(), deviceB.get(), deviceC.get(), n);
        } else {
            multiplyNaive<<<blocks, threads>>>(deviceA.get(), deviceB.get(), deviceC.get(), n);
        }
        CHECK(cudaGetLastError());
        float elapsed = timer.milliseconds();
        deviceC.download(c.data());
        results.push_back({tiled ? "tiled" : "naive", elapsed, largestDifference(c, expected)});
    }

    float sum = 0;
    deviceSum.upload(&sum);
    total<<<4, 128>>>(deviceC.get(), deviceSum.get(), n * n);
    CHECK(cudaDeviceSynchronize());
    deviceSum.download(&sum);

    std::cout << n << " x " << n << " matrices, " << c.bytes() << " bytes each" << std::endl;
    for (const auto &result : results) {
        std::cout << result << std::endl;
    }
    std::cout << "sum of the product: " << sum << std::endl;
    return 0;
}
