// Algorithms that reduce a range to one answer: sums, counts, extremes and searches.
#pragma once
#include <ww/thrust/transform.h>

namespace __ww {

// The first index below n that passes a test, or n.
template <class Test> __host__ __device__ ptrdiff_t first_index(policy<false>, ptrdiff_t n, Test test) {
    ptrdiff_t i = 0;
    while (i < n && !test(i)) i++;
    return i;
}
template <class Test> __host__ __device__ ptrdiff_t first_index(policy<true> on, ptrdiff_t n, Test test) {
    return __ww::reduce_index(
        on, n, n, [=](ptrdiff_t i) mutable { return test(i) ? i : n; }, thrust::minimum<ptrdiff_t>());
}

// The first element that no other beats.
template <bool P, class It, class Beats>
__host__ __device__ It best_element(policy<P> on, It first, It last, Beats beats) {
    auto better = [beats, in = __ww::raw(first)](ptrdiff_t a, ptrdiff_t b) mutable {
        ptrdiff_t earlier = a < b ? a : b, later = a < b ? b : a;
        return beats(in[later], in[earlier]) ? later : earlier;
    };
    return __ww::advanced(first, __ww::reduce_index(
                                     on, thrust::distance(first, last) - 1, ptrdiff_t(0),
                                     [](ptrdiff_t i) { return i + 1; }, better));
}

} // namespace __ww

namespace thrust {

/// Applies a function to each element and combines the results, in one pass.
template <bool P, class It, class F, class T, class Op>
__host__ __device__ T transform_reduce(execution_policy<P> on, It first, It last, F f, T start, Op op) {
    return __ww::reduce_index(
        on, thrust::distance(first, last), start,
        [f, in = __ww::raw(first)](ptrdiff_t i) mutable { return f(in[i]); }, op);
}
/// Combines a range into one value, by default its sum. The result has the type of `start`.
template <bool P, class It, class T = __ww::value_of<It>, class Op = plus<T>>
__host__ __device__ T reduce(execution_policy<P> on, It first, It last, T start = T(), Op op = Op()) {
    return __ww::reduce_index(
        on, thrust::distance(first, last), start,
        [in = __ww::raw(first)](ptrdiff_t i) mutable -> __ww::value_of<It> { return in[i]; }, op);
}
template <bool P, class A, class B, class T, class Add = plus<T>, class Multiply = multiplies<T>>
__host__ __device__ T inner_product(execution_policy<P> on, A first, A last, B second, T start,
                                    Add add = Add(), Multiply multiply = Multiply()) {
    return __ww::reduce_index(
        on, thrust::distance(first, last), start,
        [multiply, a = __ww::raw(first), b = __ww::raw(second)](ptrdiff_t i) mutable {
            return T(multiply(a[i], b[i]));
        },
        add);
}
template <bool P, class It, class Test>
__host__ __device__ ptrdiff_t count_if(execution_policy<P> on, It first, It last, Test test) {
    return __ww::reduce_index(
        on, thrust::distance(first, last), ptrdiff_t(0),
        [test, in = __ww::raw(first)](ptrdiff_t i) mutable -> ptrdiff_t { return bool(test(in[i])); },
        plus<ptrdiff_t>());
}
template <bool P, class It, class T>
__host__ __device__ ptrdiff_t count(execution_policy<P> on, It first, It last, T value) {
    return thrust::count_if(on, first, last, __ww::equal_to_value<T>{value});
}

template <class T> __host__ __device__ T min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> __host__ __device__ T max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> __host__ __device__ T min(const T &a, const T &b, Less less) {
    return less(b, a) ? b : a;
}
template <class T, class Less> __host__ __device__ T max(const T &a, const T &b, Less less) {
    return less(a, b) ? b : a;
}
template <bool P, class It, class Less = less<>>
__host__ __device__ It min_element(execution_policy<P> on, It first, It last, Less less = Less()) {
    return __ww::best_element(on, first, last, less);
}
template <bool P, class It, class Less = less<>>
__host__ __device__ It max_element(execution_policy<P> on, It first, It last, Less less = Less()) {
    return __ww::best_element(on, first, last, [less](auto &&a, auto &&b) mutable { return less(b, a); });
}
template <bool P, class It, class Less = less<>>
__host__ __device__ pair<It, It> minmax_element(execution_policy<P> on, It first, It last,
                                                Less less = Less()) {
    return pair<It, It>(thrust::min_element(on, first, last, less),
                        thrust::max_element(on, first, last, less));
}

template <bool P, class It, class Test>
__host__ __device__ It find_if(execution_policy<P> on, It first, It last, Test test) {
    return __ww::advanced(
        first, __ww::first_index(on, thrust::distance(first, last),
                                 [test, in = __ww::raw(first)](ptrdiff_t i) mutable { return test(in[i]); }));
}
template <bool P, class It, class Test>
__host__ __device__ It find_if_not(execution_policy<P> on, It first, It last, Test test) {
    return thrust::find_if(on, first, last, thrust::not_fn(test));
}
template <bool P, class It, class T>
__host__ __device__ It find(execution_policy<P> on, It first, It last, T value) {
    return thrust::find_if(on, first, last, __ww::equal_to_value<T>{value});
}
template <bool P, class It, class Test>
__host__ __device__ bool all_of(execution_policy<P> on, It first, It last, Test test) {
    return thrust::find_if_not(on, first, last, test) == last;
}
template <bool P, class It, class Test>
__host__ __device__ bool any_of(execution_policy<P> on, It first, It last, Test test) {
    return thrust::find_if(on, first, last, test) != last;
}
template <bool P, class It, class Test>
__host__ __device__ bool none_of(execution_policy<P> on, It first, It last, Test test) {
    return thrust::find_if(on, first, last, test) == last;
}
template <bool P, class It, class Test>
__host__ __device__ It partition_point(execution_policy<P> on, It first, It last, Test test) {
    return thrust::find_if_not(on, first, last, test);
}
template <bool P, class It, class Test>
__host__ __device__ bool is_partitioned(execution_policy<P> on, It first, It last, Test test) {
    return thrust::none_of(on, thrust::find_if_not(on, first, last, test), last, test);
}

template <bool P, class A, class B, class Equal = equal_to<>>
__host__ __device__ pair<A, B> mismatch(execution_policy<P> on, A first, A last, B second,
                                        Equal same = Equal()) {
    ptrdiff_t at = __ww::first_index(on, thrust::distance(first, last),
                                     [same, a = __ww::raw(first), b = __ww::raw(second)](
                                         ptrdiff_t i) mutable { return !same(a[i], b[i]); });
    return pair<A, B>(__ww::advanced(first, at), __ww::advanced(second, at));
}
template <bool P, class A, class B, class Equal = equal_to<>>
__host__ __device__ bool equal(execution_policy<P> on, A first, A last, B second, Equal same = Equal()) {
    return thrust::mismatch(on, first, last, second, same).first == last;
}
template <bool P, class It, class Less = less<>>
__host__ __device__ It is_sorted_until(execution_policy<P> on, It first, It last, Less less = Less()) {
    return __ww::advanced(first, __ww::first_index(on, thrust::distance(first, last),
                                                   [less, in = __ww::raw(first)](ptrdiff_t i) mutable {
                                                       return i > 0 && less(in[i], in[i - 1]);
                                                   }));
}
template <bool P, class It, class Less = less<>>
__host__ __device__ bool is_sorted(execution_policy<P> on, It first, It last, Less less = Less()) {
    return thrust::is_sorted_until(on, first, last, less) == last;
}

__WW_POLICY_OPTIONAL(reduce)
__WW_POLICY_OPTIONAL(transform_reduce)
__WW_POLICY_OPTIONAL(inner_product)
__WW_POLICY_OPTIONAL(count)
__WW_POLICY_OPTIONAL(count_if)
__WW_POLICY_OPTIONAL(min_element)
__WW_POLICY_OPTIONAL(max_element)
__WW_POLICY_OPTIONAL(minmax_element)
__WW_POLICY_OPTIONAL(find)
__WW_POLICY_OPTIONAL(find_if)
__WW_POLICY_OPTIONAL(find_if_not)
__WW_POLICY_OPTIONAL(all_of)
__WW_POLICY_OPTIONAL(any_of)
__WW_POLICY_OPTIONAL(none_of)
__WW_POLICY_OPTIONAL(partition_point)
__WW_POLICY_OPTIONAL(is_partitioned)
__WW_POLICY_OPTIONAL(mismatch)
__WW_POLICY_OPTIONAL(equal)
__WW_POLICY_OPTIONAL(is_sorted)
__WW_POLICY_OPTIONAL(is_sorted_until)

} // namespace thrust
