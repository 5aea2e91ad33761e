// Algorithms that treat each element on its own.
#pragma once
#include <thrust/functional.h>
#include <thrust/tuple.h>
#include <ww/thrust/kernels.h>

namespace __ww {

struct truthy {
    template <class T> __host__ __device__ bool operator()(const T &value) const { return bool(value); }
};

template <class T> struct equal_to_value {
    T value;
    template <class U> __host__ __device__ bool operator()(const U &other) const { return other == value; }
};

} // namespace __ww

namespace thrust {

template <bool P, class It, class F>
__host__ __device__ It for_each_n(execution_policy<P> on, It first, ptrdiff_t n, F f) {
    __ww::for_index(on, n, [f, items = __ww::raw(first)](ptrdiff_t i) mutable { f(items[i]); });
    return __ww::advanced(first, n);
}
/// Calls a function on each element, in no particular order.
template <bool P, class It, class F>
__host__ __device__ It for_each(execution_policy<P> on, It first, It last, F f) {
    return thrust::for_each_n(on, first, thrust::distance(first, last), f);
}

/// Writes a function of each element, or of each two elements from two ranges, to the output.
template <bool P, class In, class Out, class F>
__host__ __device__ Out transform(execution_policy<P> on, In first, In last, Out result, F f) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n, [f, in = __ww::raw(first), out = __ww::raw(result)](ptrdiff_t i) mutable {
        out[i] = f(in[i]);
    });
    return __ww::advanced(result, n);
}
template <bool P, class A, class B, class Out, class F>
__host__ __device__ Out transform(execution_policy<P> on, A first, A last, B second, Out result, F f) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n,
                    [f, a = __ww::raw(first), b = __ww::raw(second),
                     out = __ww::raw(result)](ptrdiff_t i) mutable { out[i] = f(a[i], b[i]); });
    return __ww::advanced(result, n);
}
template <bool P, class In, class Stencil, class Out, class F, class Test>
__host__ __device__ Out transform_if(execution_policy<P> on, In first, In last, Stencil stencil, Out result,
                                     F f, Test test) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n,
                    [f, test, in = __ww::raw(first), mask = __ww::raw(stencil),
                     out = __ww::raw(result)](ptrdiff_t i) mutable {
                        if (test(mask[i])) out[i] = f(in[i]);
                    });
    return __ww::advanced(result, n);
}
template <bool P, class In, class Out, class F, class Test>
__host__ __device__ Out transform_if(execution_policy<P> on, In first, In last, Out result, F f, Test test) {
    return thrust::transform_if(on, first, last, first, result, f, test);
}
template <bool P, class A, class B, class Stencil, class Out, class F, class Test>
__host__ __device__ Out transform_if(execution_policy<P> on, A first, A last, B second, Stencil stencil,
                                     Out result, F f, Test test) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n,
                    [f, test, a = __ww::raw(first), b = __ww::raw(second), mask = __ww::raw(stencil),
                     out = __ww::raw(result)](ptrdiff_t i) mutable {
                        if (test(mask[i])) out[i] = f(a[i], b[i]);
                    });
    return __ww::advanced(result, n);
}

template <bool P, class It, class T>
__host__ __device__ It fill_n(execution_policy<P> on, It first, ptrdiff_t n, T value) {
    __ww::for_index(on, n, [value, out = __ww::raw(first)](ptrdiff_t i) mutable { out[i] = value; });
    return __ww::advanced(first, n);
}
/// Sets every element to a value.
template <bool P, class It, class T>
__host__ __device__ void fill(execution_policy<P> on, It first, It last, T value) {
    thrust::fill_n(on, first, thrust::distance(first, last), value);
}
template <bool P, class It, class F>
__host__ __device__ It generate_n(execution_policy<P> on, It first, ptrdiff_t n, F f) {
    __ww::for_index(on, n, [f, out = __ww::raw(first)](ptrdiff_t i) mutable { out[i] = f(); });
    return __ww::advanced(first, n);
}
template <bool P, class It, class F>
__host__ __device__ void generate(execution_policy<P> on, It first, It last, F f) {
    thrust::generate_n(on, first, thrust::distance(first, last), f);
}
/// Sets each element to a function of its index.
template <bool P, class It, class F>
__host__ __device__ void tabulate(execution_policy<P> on, It first, It last, F f) {
    __ww::for_index(on, thrust::distance(first, last),
                    [f, out = __ww::raw(first)](ptrdiff_t i) mutable { out[i] = f(i); });
}
/// Sets the elements to `start`, `start + step`, and so on.
template <bool P, class It, class T = __ww::value_of<It>>
__host__ __device__ void sequence(execution_policy<P> on, It first, It last, T start = T(0), T step = T(1)) {
    thrust::tabulate(on, first, last, [=](ptrdiff_t i) { return start + step * T(i); });
}

template <bool P, class It, class Stencil, class Test, class T>
__host__ __device__ void replace_if(execution_policy<P> on, It first, It last, Stencil stencil, Test test,
                                    T value) {
    thrust::transform_if(on, first, last, stencil, first, [value](const auto &) { return value; }, test);
}
template <bool P, class It, class Test, class T>
__host__ __device__ void replace_if(execution_policy<P> on, It first, It last, Test test, T value) {
    thrust::replace_if(on, first, last, first, test, value);
}
template <bool P, class It, class T>
__host__ __device__ void replace(execution_policy<P> on, It first, It last, T old, T value) {
    thrust::replace_if(on, first, last, first, __ww::equal_to_value<T>{old}, value);
}
template <bool P, class In, class Stencil, class Out, class Test, class T>
__host__ __device__ Out replace_copy_if(execution_policy<P> on, In first, In last, Stencil stencil,
                                        Out result, Test test, T value) {
    using Value = __ww::value_of<In>;
    return thrust::transform(
        on, first, last, stencil, result,
        [=](const Value &old, const auto &mask) mutable { return test(mask) ? Value(value) : old; });
}
template <bool P, class In, class Out, class Test, class T>
__host__ __device__ Out replace_copy_if(execution_policy<P> on, In first, In last, Out result, Test test,
                                        T value) {
    return thrust::replace_copy_if(on, first, last, first, result, test, value);
}
template <bool P, class In, class Out, class T>
__host__ __device__ Out replace_copy(execution_policy<P> on, In first, In last, Out result, T old, T value) {
    return thrust::replace_copy_if(on, first, last, first, result, __ww::equal_to_value<T>{old}, value);
}

/// Sets `result[i]` to `source[map[i]]`.
template <bool P, class Map, class In, class Out>
__host__ __device__ Out gather(execution_policy<P> on, Map first, Map last, In source, Out result) {
    return thrust::transform(on, first, last, result,
                             [in = __ww::raw(source)](ptrdiff_t from) mutable { return in[from]; });
}
template <bool P, class Map, class Stencil, class In, class Out, class Test = __ww::truthy>
__host__ __device__ Out gather_if(execution_policy<P> on, Map first, Map last, Stencil stencil, In source,
                                  Out result, Test test = Test()) {
    return thrust::transform_if(
        on, first, last, stencil, result,
        [in = __ww::raw(source)](ptrdiff_t from) mutable { return in[from]; }, test);
}
template <bool P, class In, class Map, class Stencil, class Out, class Test = __ww::truthy>
__host__ __device__ void scatter_if(execution_policy<P> on, In first, In last, Map map, Stencil stencil,
                                    Out result, Test test = Test()) {
    __ww::for_index(on, thrust::distance(first, last),
                    [test, in = __ww::raw(first), to = __ww::raw(map), mask = __ww::raw(stencil),
                     out = __ww::raw(result)](ptrdiff_t i) mutable {
                        if (test(mask[i])) out[to[i]] = in[i];
                    });
}
/// Sets `result[map[i]]` to each element in turn.
template <bool P, class In, class Map, class Out>
__host__ __device__ void scatter(execution_policy<P> on, In first, In last, Map map, Out result) {
    __ww::for_index(on, thrust::distance(first, last),
                    [in = __ww::raw(first), to = __ww::raw(map),
                     out = __ww::raw(result)](ptrdiff_t i) mutable { out[to[i]] = in[i]; });
}

template <class T> __host__ __device__ void swap(T &a, T &b) {
    T held = std::move(a);
    a = std::move(b);
    b = std::move(held);
}
template <bool P, class A, class B>
__host__ __device__ B swap_ranges(execution_policy<P> on, A first, A last, B second) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n, [a = __ww::raw(first), b = __ww::raw(second)](ptrdiff_t i) mutable {
        __ww::value_of<A> held = a[i];
        a[i] = b[i];
        b[i] = held;
    });
    return __ww::advanced(second, n);
}
template <bool P, class It> __host__ __device__ void reverse(execution_policy<P> on, It first, It last) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n / 2, [n, items = __ww::raw(first)](ptrdiff_t i) mutable {
        __ww::value_of<It> held = items[i];
        items[i] = items[n - 1 - i];
        items[n - 1 - i] = held;
    });
}
template <bool P, class In, class Out>
__host__ __device__ Out reverse_copy(execution_policy<P> on, In first, In last, Out result) {
    ptrdiff_t n = thrust::distance(first, last);
    __ww::for_index(on, n, [n, in = __ww::raw(first), out = __ww::raw(result)](ptrdiff_t i) mutable {
        out[i] = in[n - 1 - i];
    });
    return __ww::advanced(result, n);
}

__WW_POLICY_OPTIONAL(for_each)
__WW_POLICY_OPTIONAL(for_each_n)
__WW_POLICY_OPTIONAL(transform)
__WW_POLICY_OPTIONAL(transform_if)
__WW_POLICY_OPTIONAL(fill)
__WW_POLICY_OPTIONAL(fill_n)
__WW_POLICY_OPTIONAL(generate)
__WW_POLICY_OPTIONAL(generate_n)
__WW_POLICY_OPTIONAL(tabulate)
__WW_POLICY_OPTIONAL(sequence)
__WW_POLICY_OPTIONAL(replace)
__WW_POLICY_OPTIONAL(replace_if)
__WW_POLICY_OPTIONAL(replace_copy)
__WW_POLICY_OPTIONAL(replace_copy_if)
__WW_POLICY_OPTIONAL(gather)
__WW_POLICY_OPTIONAL(gather_if)
__WW_POLICY_OPTIONAL(scatter)
__WW_POLICY_OPTIONAL(scatter_if)
__WW_POLICY_OPTIONAL(swap_ranges)
__WW_POLICY_OPTIONAL(reverse)
__WW_POLICY_OPTIONAL(reverse_copy)

} // namespace thrust
