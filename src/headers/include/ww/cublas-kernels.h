// The kernels behind cuBLAS. Matrices are stored column by column.
#pragma once

namespace __ww::blas {
constexpr int threads = 256, mostBlocks = 64, tile = 64, tileDepth = 4, share = 4;

// A negative step walks the vector from its far end.
template <class T> struct Vector {
    T *first;
    long step;

    Vector(T *items, int n, int step) : first(step < 0 ? items - long(n - 1) * step : items), step(step) {}
};

template <class T> struct Matrix {
    T *items;
    long down, across, toNext;
};

// Given on the host, or by its address on the device.
template <class T> struct Scalar {
    T value;
    const T *address;

    __device__ T get() const { return address ? *address : value; }
};

enum class Update { copy, swap, scale, add };
enum class Total { dot, norm, absolute, largest, smallest };

template <class T> struct Partial {
    T value;
    int index;
};

template <Total kind, class T> __device__ Partial<T> combined(Partial<T> a, Partial<T> b) {
    if constexpr (kind != Total::largest && kind != Total::smallest) return {a.value + b.value, 0};
    bool better = kind == Total::largest ? b.value > a.value : b.value < a.value;
    return b.index > 0 && (a.index == 0 || better || (b.value == a.value && b.index < a.index)) ? b : a;
}

template <Total kind, class T> __device__ Partial<T> overBlock(Partial<T> own) {
    __shared__ Partial<T> all[threads];
    all[threadIdx.x] = own;
    for (int half = threads / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) all[threadIdx.x] = own = combined<kind>(own, all[threadIdx.x + half]);
    }
    return own;
}
} // namespace __ww::blas

namespace cublasKernels {
using namespace __ww::blas;

template <Update kind, class T> __global__ void update(int n, Scalar<T> alpha, Vector<T> x, Vector<T> y) {
    int i = blockIdx.x * threads + threadIdx.x;
    if (i >= n) return;
    T &from = x.first[i * x.step], &to = y.first[i * y.step], value = from;
    if constexpr (kind == Update::swap) from = to;
    if constexpr (kind == Update::scale) value *= alpha.get();
    if constexpr (kind == Update::add) value = alpha.get() * value + to;
    to = value;
}

template <Total kind, class T>
__global__ void reduce(int n, Vector<const T> x, Vector<const T> y, Partial<T> *partials) {
    Partial<T> own = {0, 0};
    for (int i = blockIdx.x * threads + threadIdx.x; i < n; i += gridDim.x * threads) {
        T value = x.first[i * x.step];
        value = kind == Total::dot || kind == Total::norm ? value * y.first[i * y.step] : fabs(value);
        own = combined<kind>(own, Partial<T>{value, i + 1});
    }
    own = overBlock<kind>(own);
    if (threadIdx.x == 0) partials[blockIdx.x] = own;
}

template <Total kind, class T, class Result> __global__ void finish(int n, const Partial<T> *partials, Result *result) {
    Partial<T> all = overBlock<kind>(threadIdx.x < n ? partials[threadIdx.x] : Partial<T>{0, 0});
    if (threadIdx.x != 0) return;
    if constexpr (kind == Total::largest || kind == Total::smallest)
        *result = all.index;
    else
        *result = kind == Total::norm ? sqrt(all.value) : all.value;
}

// A thread for each element of c = alpha a b + beta c, which suits products with a vector.
template <class T> __global__ void thinProduct(int m, int n, int k, Scalar<T> alpha, Matrix<const T> a,
                                               Matrix<const T> b, Scalar<T> beta, Matrix<T> c) {
    long i = long(blockIdx.x) * threads + threadIdx.x, row = i % m, column = i / m;
    if (column >= n) return;
    const T *left = a.items + blockIdx.z * a.toNext + row * a.down,
            *right = b.items + blockIdx.z * b.toNext + column * b.across;
    T sum = 0, scale = alpha.get(), keep = beta.get();
    for (int at = 0; at < (scale == 0 ? 0 : k); at++) sum += left[at * a.across] * right[at * b.down];
    T &result = c.items[blockIdx.z * c.toNext + row * c.down + column * c.across];
    result = keep == 0 ? scale * sum : scale * sum + keep * result;
}

// The same with a block for each tile of c, of which each thread keeps a square in registers.
template <class T> __global__ void gemm(int m, int n, int k, Scalar<T> alpha, Matrix<const T> a, Matrix<const T> b,
                                        Scalar<T> beta, Matrix<T> c) {
    __shared__ T left[tileDepth][tile], right[tileDepth][tile];
    const int top = blockIdx.x * tile, side = blockIdx.y * tile, along = threadIdx.x % tile, deep = threadIdx.x / tile;
    const int x = threadIdx.x % (tile / share) * share, y = threadIdx.x / (tile / share) * share;
    const T *fromA = a.items + blockIdx.z * a.toNext + (top + along) * a.down;
    const T *fromB = b.items + blockIdx.z * b.toNext + (side + along) * b.across;
    T sums[share][share] = {}, scale = alpha.get(), keep = beta.get();
    for (int at = deep; at - deep < (scale == 0 ? 0 : k); at += tileDepth) {
        left[deep][along] = at < k && top + along < m ? fromA[at * a.across] : 0;
        right[deep][along] = at < k && side + along < n ? fromB[at * b.down] : 0;
        __syncthreads();
        for (int step = 0; step < tileDepth; step++)
            for (int j = 0; j < share; j++)
                for (int i = 0; i < share; i++) sums[j][i] += left[step][x + i] * right[step][y + j];
        __syncthreads();
    }
    for (int j = 0; j < share; j++)
        for (int i = 0; i < share; i++) {
            if (top + x + i >= m || side + y + j >= n) continue;
            T &result = c.items[blockIdx.z * c.toNext + (top + x + i) * c.down + (side + y + j) * c.across];
            result = keep == 0 ? scale * sums[j][i] : scale * sums[j][i] + keep * result;
        }
}

// c = alpha a + beta b, where a matrix whose factor is zero is not read.
template <class T>
__global__ void geam(int m, int n, Scalar<T> alpha, Matrix<const T> a, Scalar<T> beta, Matrix<const T> b, Matrix<T> c) {
    long i = long(blockIdx.x) * threads + threadIdx.x, row = i % m, column = i / m;
    if (column >= n) return;
    T sum = alpha.get() == 0 ? 0 : alpha.get() * a.items[row * a.down + column * a.across];
    if (beta.get() != 0) sum += beta.get() * b.items[row * b.down + column * b.across];
    c.items[row * c.down + column * c.across] = sum;
}
} // namespace cublasKernels
