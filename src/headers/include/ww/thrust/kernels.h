// The three kernels from which every Thrust algorithm is built, and their one-thread counterparts.
#pragma once
#include <ww/thrust/memory.h>
#include <ww/thrust/ranges.h>

namespace __ww {

constexpr int thrust_block = 256, scan_items = 8;

// Scans [first, last) in one thread, continuing from `carry` unless it is null.
template <class T, class Read, class Op, class Write>
__host__ __device__ void scan_run(ptrdiff_t first, ptrdiff_t last, T *carry, Read &read, Op &op,
                                  Write &write) {
    T total = carry ? *carry : read(first);
    if (!carry) write(first++, total, total);
    for (; first < last; first++) {
        T before = total;
        total = op(before, read(first));
        write(first, before, total);
    }
}

} // namespace __ww

namespace thrust {

template <class Body> __global__ void for_each_kernel(ptrdiff_t n, Body body) {
    ptrdiff_t i = ptrdiff_t(blockIdx.x) * __ww::thrust_block + threadIdx.x;
    if (i < n) body(i);
}

// Each thread combines a strided share of the input, then each block combines its threads in a tree.
template <class T, class Read, class Op>
__global__ void reduce_kernel(ptrdiff_t n, Read read, Op op, T *totals) {
    __shared__ __align__(alignof(T)) char bytes[__ww::thrust_block * sizeof(T)];
    T *partial = reinterpret_cast<T *>(bytes);
    const int lane = threadIdx.x;
    const ptrdiff_t start = blockIdx.x * __ww::thrust_block, stride = gridDim.x * __ww::thrust_block;
    if (start + lane < n) {
        T total = read(start + lane);
        for (ptrdiff_t i = start + lane + stride; i < n; i += stride) total = op(total, read(i));
        partial[lane] = total;
    }
    for (int half = __ww::thrust_block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (lane < half && start + lane + half < n) partial[lane] = op(partial[lane], partial[lane + half]);
    }
    if (lane == 0) totals[blockIdx.x] = partial[0];
}

// Each thread owns a few neighbouring elements. A first launch leaves each block's total in `totals`; the
// second, once those are scanned, starts each block from the one before it and writes the results.
template <class T, class Read, class Op, class Write>
__global__ void scan_kernel(ptrdiff_t n, Read read, Op op, Write write, T *totals, bool only_totals) {
    __shared__ __align__(alignof(T)) char bytes[2 * __ww::thrust_block * sizeof(T)];
    T *sums = reinterpret_cast<T *>(bytes), *next = sums + __ww::thrust_block;
    const int lane = threadIdx.x;
    const ptrdiff_t first = (ptrdiff_t(blockIdx.x) * blockDim.x + lane) * __ww::scan_items;
    const ptrdiff_t last = first + __ww::scan_items < n ? first + __ww::scan_items : n;
    const bool carries = !only_totals && blockIdx.x > 0;
    if (first < n) {
        T total = read(first);
        if (carries && lane == 0) total = op(totals[blockIdx.x - 1], total);
        for (ptrdiff_t i = first + 1; i < last; i++) total = op(total, read(i));
        sums[lane] = total;
    }
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        if (first < n) {
            if (lane >= gap) next[lane] = op(sums[lane - gap], sums[lane]);
            else next[lane] = sums[lane];
        }
        T *done = sums;
        sums = next;
        next = done;
    }
    __syncthreads();
    if (first >= n) return;
    if (only_totals) {
        if (last == n || lane + 1 == blockDim.x) totals[blockIdx.x] = sums[lane];
        return;
    }
    if (carries && lane == 0) *next = totals[blockIdx.x - 1];
    __ww::scan_run<T>(first, last, lane > 0 ? sums + lane - 1 : carries ? next : nullptr, read, op, write);
}

} // namespace thrust

namespace __ww {

template <bool Parallel> using policy = thrust::execution_policy<Parallel>;

inline unsigned blocks_for(ptrdiff_t n, int each) { return unsigned((n + each - 1) / each); }

inline void finish_launch(policy<true> on, const char *doing) {
    throw_on_error(cudaPeekAtLastError(), doing);
    if (on.waits) throw_on_error(cudaStreamSynchronize(on.stream), doing);
}

// Calls body(i) for each i below n.
template <class Body> __host__ __device__ void for_index(policy<false>, ptrdiff_t n, Body body) {
    for (ptrdiff_t i = 0; i < n; i++) body(i);
}
template <class Body> __host__ __device__ void for_index(policy<true> on, ptrdiff_t n, Body body) {
    if (on_device()) {
        __ww::for_index(policy<false>(), n, body);
    } else if (n > 0) {
        thrust::for_each_kernel<<<blocks_for(n, thrust_block), thrust_block, 0, on.stream>>>(n, body);
        finish_launch(on, "parallel_for failed");
    }
}

// Combines `start` and each read(i), in any order.
template <class T, class Read, class Op>
__host__ __device__ T reduce_index(policy<false>, ptrdiff_t n, T start, Read read, Op op) {
    for (ptrdiff_t i = 0; i < n; i++) start = op(start, read(i));
    return start;
}
template <class T, class Read, class Op>
__host__ __device__ T reduce_index(policy<true> on, ptrdiff_t n, T start, Read read, Op op) {
    if (on_device()) {
        return __ww::reduce_index(policy<false>(), n, start, read, op);
    } else {
        if (n <= 0) return start;
        using Total = bare<decltype(op(start, read(0)))>;
        const unsigned wanted = blocks_for(n, 16 * thrust_block), blocks = wanted < 1024 ? wanted : 1024;
        scratch<Total, true> partial(on, blocks + 1);
        Total *totals = partial.items, *result = totals + blocks;
        if (blocks > 1) {
            thrust::reduce_kernel<<<blocks, thrust_block, 0, on.stream>>>(n, read, op, totals);
            thrust::reduce_kernel<<<1, thrust_block, 0, on.stream>>>(
                blocks + 1, [=](ptrdiff_t i) { return i ? totals[i - 1] : Total(start); }, op, result);
        } else {
            thrust::reduce_kernel<<<1, thrust_block, 0, on.stream>>>(
                n + 1, [=](ptrdiff_t i) mutable { return i ? Total(read(i - 1)) : Total(start); }, op,
                result);
        }
        finish_launch(on, "reduce failed");
        return partial.read(blocks);
    }
}

// Scans the values read(i), calling write(i, total before i, total through i). Element 0 has nothing
// before it, and gets its own value twice. Each element is read before it is written.
template <class T, class Read, class Op, class Write>
__host__ __device__ void scan_index(policy<false>, ptrdiff_t n, Read read, Op op, Write write) {
    if (n > 0) __ww::scan_run<T>(0, n, nullptr, read, op, write);
}
template <class T> struct total_reader {
    T *totals;
    __host__ __device__ T operator()(ptrdiff_t i) const { return totals[i]; }
};
template <class T> struct total_writer {
    T *totals;
    __host__ __device__ void operator()(ptrdiff_t i, const T &, const T &through) const {
        totals[i] = through;
    }
};
template <class T, class Read, class Op, class Write>
__host__ __device__ void scan_index(policy<true> on, ptrdiff_t n, Read read, Op op, Write write) {
    if (on_device()) {
        __ww::scan_index<T>(policy<false>(), n, read, op, write);
    } else if (n > 0) {
        const unsigned blocks = blocks_for(n, thrust_block * scan_items),
                       threads = blocks > 1 ? thrust_block : blocks_for(n, 32 * scan_items) * 32;
        scratch<T, true> totals(on, blocks > 1 ? blocks : 0);
        if (blocks > 1) {
            thrust::scan_kernel<<<blocks, threads, 0, on.stream>>>(n, read, op, write, totals.items, true);
            __ww::scan_index<T>(on, blocks, total_reader<T>{totals.items}, op, total_writer<T>{totals.items});
        }
        thrust::scan_kernel<<<blocks, threads, 0, on.stream>>>(n, read, op, write, totals.items, false);
        finish_launch(on, "scan failed");
    }
}

} // namespace __ww
