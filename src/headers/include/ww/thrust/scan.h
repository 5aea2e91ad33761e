// Prefix sums, over a whole range or within each run of equal keys.
#pragma once
#include <ww/thrust/copy.h>

namespace __ww {

struct same_value {
    template <class T> __host__ __device__ T operator()(const T &value) const { return value; }
};

// A partial result in a scan that starts again at each new key.
template <class T> struct run_total {
    ptrdiff_t runs;
    T value;
};

template <class T, class Op> struct within_runs {
    Op op;
    __host__ __device__ run_total<T> operator()(const run_total<T> &a, const run_total<T> &b) {
        return {a.runs + b.runs, b.runs ? b.value : T(op(a.value, b.value))};
    }
};

// For each key, whether it starts a run. One more entry marks the end.
template <bool P> struct run_starts : scratch<bool, P> {
    template <class Keys, class Equal>
    __host__ __device__ run_starts(policy<P> on, Keys first, ptrdiff_t n, Equal same)
        : scratch<bool, P>(on, n + 1) {
        mark(on, first, n, same);
    }
    template <class Keys, class Equal>
    __host__ __device__ void mark(policy<P> on, Keys first, ptrdiff_t n, Equal same) {
        __ww::for_index(on, n + 1,
                        [n, same, keys = __ww::raw(first), starts = this->items](ptrdiff_t i) mutable {
                            starts[i] = i == 0 || i == n || !same(keys[i - 1], keys[i]);
                        });
    }
};

} // namespace __ww

namespace thrust {

template <bool P, class In, class Out, class F, class Op>
__host__ __device__ Out transform_inclusive_scan(execution_policy<P> on, In first, In last, Out result, F f,
                                                 Op op) {
    using Value = __ww::bare<decltype(f(std::declval<__ww::value_of<In> &>()))>;
    // The device adds in the operator's own type, and the host in the element's.
    using T =
        std::conditional_t<P, __ww::bare<decltype(op(std::declval<Value &>(), std::declval<Value &>()))>,
                           Value>;
    ptrdiff_t n = thrust::distance(first, last);
    __ww::scan_index<T>(
        on, n, [f, in = __ww::raw(first)](ptrdiff_t i) mutable -> T { return f(in[i]); }, op,
        [out = __ww::raw(result)](ptrdiff_t i, const T &, const T &through) mutable { out[i] = through; });
    return __ww::advanced(result, n);
}
template <bool P, class In, class Out, class F, class T, class Op>
__host__ __device__ Out transform_exclusive_scan(execution_policy<P> on, In first, In last, Out result, F f,
                                                 T start, Op op) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::scan_index<T>(
        on, n,
        [f, op, start, in = __ww::raw(first)](ptrdiff_t i) mutable {
            return i ? T(f(in[i])) : T(op(start, f(in[i])));
        },
        op,
        [start, out = __ww::raw(result)](ptrdiff_t i, const T &before, const T &) mutable {
            out[i] = i ? before : start;
        });
    return __ww::advanced(result, n);
}
/// Writes running totals, each of which includes its own element.
template <bool P, class In, class Out, class Op = plus<>>
__host__ __device__ Out inclusive_scan(execution_policy<P> on, In first, In last, Out result, Op op = Op()) {
    return thrust::transform_inclusive_scan(on, first, last, result, __ww::same_value(), op);
}
/// Writes running totals from `start`, each of which stops short of its own element.
template <bool P, class In, class Out, class T = __ww::value_of<In>, class Op = plus<>>
__host__ __device__ Out exclusive_scan(execution_policy<P> on, In first, In last, Out result, T start = T(),
                                       Op op = Op()) {
    return thrust::transform_exclusive_scan(on, first, last, result, __ww::same_value(), start, op);
}

template <bool P, class Keys, class In, class Out, class Equal = equal_to<>, class Op = plus<>>
__host__ __device__ Out inclusive_scan_by_key(execution_policy<P> on, Keys first, Keys last, In values,
                                              Out result, Equal same = Equal(), Op op = Op()) {
    using T = __ww::value_of<In>;
    using Total = __ww::run_total<T>;
    ptrdiff_t n = thrust::distance(first, last);
    __ww::run_starts<P> runs(on, first, n, same);
    __ww::scan_index<Total>(
        on, n,
        [starts = runs.items, in = __ww::raw(values)](ptrdiff_t i) mutable {
            return Total{starts[i], T(in[i])};
        },
        __ww::within_runs<T, Op>{op},
        [out = __ww::raw(result)](ptrdiff_t i, const Total &, const Total &through) mutable {
            out[i] = through.value;
        });
    return __ww::advanced(result, n);
}
template <bool P, class Keys, class In, class Out, class T = __ww::value_of<In>, class Equal = equal_to<>,
          class Op = plus<>>
__host__ __device__ Out exclusive_scan_by_key(execution_policy<P> on, Keys first, Keys last, In values,
                                              Out result, T start = T(), Equal same = Equal(), Op op = Op()) {
    using Total = __ww::run_total<T>;
    ptrdiff_t n = thrust::distance(first, last);
    __ww::run_starts<P> runs(on, first, n, same);
    __ww::scan_index<Total>(
        on, n,
        [op, start, starts = runs.items, in = __ww::raw(values)](ptrdiff_t i) mutable {
            return Total{starts[i], starts[i] ? T(op(start, in[i])) : T(in[i])};
        },
        __ww::within_runs<T, Op>{op},
        [start, starts = runs.items, out = __ww::raw(result)](ptrdiff_t i, const Total &before,
                                                              const Total &) mutable {
            out[i] = starts[i] ? start : before.value;
        });
    return __ww::advanced(result, n);
}

/// Reduces each run of equal neighbouring keys to one key and one value. Sort by key first to group them.
template <bool P, class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>, class Op = plus<>>
__host__ __device__ pair<KeysOut, Out> reduce_by_key(execution_policy<P> on, Keys first, Keys last, In values,
                                                     KeysOut keys_result, Out result, Equal same = Equal(),
                                                     Op op = Op()) {
    using T =
        __ww::bare<decltype(op(std::declval<__ww::value_of<In> &>(), std::declval<__ww::value_of<In> &>()))>;
    using Total = __ww::run_total<T>;
    ptrdiff_t n = thrust::distance(first, last);
    __ww::run_starts<P> runs(on, first, n, same);
    // Every input is read before any output is written, so that the two may be the same range.
    __ww::snapshot<__ww::value_of<Keys>, P> keys(on, first, n);
    __ww::scratch<Total, P> totals(on, n);
    __ww::scan_index<Total>(
        on, n,
        [starts = runs.items, in = __ww::raw(values)](ptrdiff_t i) mutable {
            return Total{starts[i], T(in[i])};
        },
        __ww::within_runs<T, Op>{op}, __ww::total_writer<Total>{totals.items});
    __ww::for_index(on, n,
                    [starts = runs.items, keys = keys.items, totals = totals.items,
                     keys_out = __ww::raw(keys_result), out = __ww::raw(result)](ptrdiff_t i) mutable {
                        // Of keys that only count as equal, the GPU keeps the last and the CPU the first.
                        if (starts[P ? i + 1 : i]) keys_out[totals[i].runs - 1] = keys[i];
                        if (starts[i + 1]) out[totals[i].runs - 1] = totals[i].value;
                    });
    ptrdiff_t count = n ? totals.read(n - 1).runs : 0;
    return pair<KeysOut, Out>(__ww::advanced(keys_result, count), __ww::advanced(result, count));
}

__WW_POLICY_OPTIONAL(inclusive_scan)
__WW_POLICY_OPTIONAL(exclusive_scan)
__WW_POLICY_OPTIONAL(transform_inclusive_scan)
__WW_POLICY_OPTIONAL(transform_exclusive_scan)
__WW_POLICY_OPTIONAL(inclusive_scan_by_key)
__WW_POLICY_OPTIONAL(exclusive_scan_by_key)
__WW_POLICY_OPTIONAL(reduce_by_key)

} // namespace thrust
