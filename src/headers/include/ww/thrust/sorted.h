// Algorithms over sorted ranges: binary searches, merges and set operations.
#pragma once
#include <ww/thrust/compact.h>

namespace __ww {

// How many elements come before a value; with Ties, also those equal to it.
template <bool Ties, class Items, class T, class Less>
__host__ __device__ ptrdiff_t rank_in(Items &items, ptrdiff_t n, const T &value, Less &less) {
    ptrdiff_t low = 0;
    while (low < n) {
        ptrdiff_t middle = (low + n) / 2;
        bool before;
        if constexpr (Ties) before = !less(value, items[middle]);
        else before = less(items[middle], value);
        if (before) low = middle + 1;
        else n = middle;
    }
    return low;
}

// The three searches, as functions of the value sought.
template <bool Ties, class It, class Less> __host__ __device__ auto bound_in(It first, It last, Less less) {
    return [less, items = __ww::raw(first), n = thrust::distance(first, last)](const auto &value) mutable {
        return __ww::rank_in<Ties>(items, n, value, less);
    };
}
template <class It, class Less> __host__ __device__ auto member_of_range(It first, It last, Less less) {
    return [less, items = __ww::raw(first), n = thrust::distance(first, last)](const auto &value) mutable {
        ptrdiff_t at = __ww::rank_in<false>(items, n, value, less);
        return at < n && !less(value, items[at]);
    };
}

// Runs a search for one value where the data is, and brings back its answer.
template <bool P, class Search, class T>
__host__ __device__ ptrdiff_t search_one(policy<P> on, Search search, T value) {
    if constexpr (!P) {
        return search(value);
    } else {
        scratch<ptrdiff_t, P> answer(on, 1);
        __ww::for_index(on, 1,
                        [search, value, out = answer.items](ptrdiff_t) mutable { *out = search(value); });
        return answer.read(0);
    }
}

// Calls place(position, whether from the first range, index there) for each element of a merge, in order.
template <bool P, class A, class B, class Less, class Place>
__host__ __device__ ptrdiff_t merge_index(policy<P> on, A a_first, A a_last, B b_first, B b_last, Less less,
                                          Place place) {
    const ptrdiff_t a_size = thrust::distance(a_first, a_last), b_size = thrust::distance(b_first, b_last);
    __ww::for_index(
        on, a_size + b_size, [=, a = __ww::raw(a_first), b = __ww::raw(b_first)](ptrdiff_t i) mutable {
            ptrdiff_t taken = i > b_size ? i - b_size : 0;
            for (ptrdiff_t high = i < a_size ? i : a_size; taken < high;) {
                ptrdiff_t probe = (taken + high) / 2;
                if (less(b[i - probe - 1], a[probe])) high = probe;
                else taken = probe + 1;
            }
            bool from_a = i - taken == b_size || (taken < a_size && !less(b[i - taken], a[taken]));
            place(i, from_a, from_a ? taken : i - taken);
        });
    return a_size + b_size;
}

// Copies the elements of one range that have, or lack, a partner in another. Duplicates pair off in order.
template <bool P, class A, class B, class Out, class Less>
__host__ __device__ Out copy_by_partner(policy<P> on, bool wanted, A a_first, A a_last, B b_first, B b_last,
                                        Out result, Less less) {
    const ptrdiff_t a_size = thrust::distance(a_first, a_last), b_size = thrust::distance(b_first, b_last);
    return __ww::copy_where(on, a_first, a_size, result,
                            [=, a = __ww::raw(a_first), b = __ww::raw(b_first)](ptrdiff_t i) mutable {
                                ptrdiff_t partner = __ww::rank_in<false>(b, b_size, a[i], less) + i -
                                                    __ww::rank_in<false>(a, i, a[i], less);
                                return (partner < b_size && !less(a[i], b[partner])) == wanted;
                            });
}

template <class Less> struct by_first {
    Less less;
    template <class A, class B> __host__ __device__ bool operator()(const A &a, const B &b) {
        return less(thrust::get<0>(a), thrust::get<0>(b));
    }
};

} // namespace __ww

namespace thrust {

template <bool P, class It, class T, class Less = less<>>
__host__ __device__ It lower_bound(execution_policy<P> on, It first, It last, T value, Less less = Less()) {
    return __ww::advanced(first, __ww::search_one(on, __ww::bound_in<false>(first, last, less), value));
}
template <bool P, class It, class T, class Less = less<>>
__host__ __device__ It upper_bound(execution_policy<P> on, It first, It last, T value, Less less = Less()) {
    return __ww::advanced(first, __ww::search_one(on, __ww::bound_in<true>(first, last, less), value));
}
template <bool P, class It, class T, class Less = less<>>
__host__ __device__ bool binary_search(execution_policy<P> on, It first, It last, T value,
                                       Less less = Less()) {
    return __ww::search_one(on, __ww::member_of_range(first, last, less), value);
}
template <bool P, class It, class T, class Less = less<>>
__host__ __device__ pair<It, It> equal_range(execution_policy<P> on, It first, It last, T value,
                                             Less less = Less()) {
    return pair<It, It>(thrust::lower_bound(on, first, last, value, less),
                        thrust::upper_bound(on, first, last, value, less));
}

// These search for many values at once, and write an index or a truth value for each.
template <bool P, class It, class Values, class Out, class Less = less<>>
__host__ __device__ Out lower_bound(execution_policy<P> on, It first, It last, Values values,
                                    Values values_last, Out result, Less less = Less()) {
    return thrust::transform(on, values, values_last, result, __ww::bound_in<false>(first, last, less));
}
template <bool P, class It, class Values, class Out, class Less = less<>>
__host__ __device__ Out upper_bound(execution_policy<P> on, It first, It last, Values values,
                                    Values values_last, Out result, Less less = Less()) {
    return thrust::transform(on, values, values_last, result, __ww::bound_in<true>(first, last, less));
}
template <bool P, class It, class Values, class Out, class Less = less<>>
__host__ __device__ Out binary_search(execution_policy<P> on, It first, It last, Values values,
                                      Values values_last, Out result, Less less = Less()) {
    return thrust::transform(on, values, values_last, result, __ww::member_of_range(first, last, less));
}

template <bool P, class A, class B, class Out, class Less = less<>>
__host__ __device__ Out merge(execution_policy<P> on, A a_first, A a_last, B b_first, B b_last, Out result,
                              Less less = Less()) {
    auto place = [a = __ww::raw(a_first), b = __ww::raw(b_first),
                  out = __ww::raw(result)](ptrdiff_t i, bool from_a, ptrdiff_t from) mutable {
        if (from_a) out[i] = a[from];
        else out[i] = b[from];
    };
    return __ww::advanced(result, __ww::merge_index(on, a_first, a_last, b_first, b_last, less, place));
}
template <bool P, class A, class B, class AValues, class BValues, class KeysOut, class Out,
          class Less = less<>>
__host__ __device__ pair<KeysOut, Out> merge_by_key(execution_policy<P> on, A a_first, A a_last, B b_first,
                                                    B b_last, AValues a_values, BValues b_values,
                                                    KeysOut keys_result, Out result, Less less = Less()) {
    auto place = [a = __ww::raw(a_values), b = __ww::raw(b_values),
                  out = __ww::raw(result)](ptrdiff_t i, bool from_a, ptrdiff_t from) mutable {
        if (from_a) out[i] = a[from];
        else out[i] = b[from];
    };
    ptrdiff_t n = __ww::merge_index(on, a_first, a_last, b_first, b_last, less, place);
    return pair<KeysOut, Out>(thrust::merge(on, a_first, a_last, b_first, b_last, keys_result, less),
                              __ww::advanced(result, n));
}

template <bool P, class A, class B, class Out, class Less = less<>>
__host__ __device__ Out set_intersection(execution_policy<P> on, A a_first, A a_last, B b_first, B b_last,
                                         Out result, Less less = Less()) {
    return __ww::copy_by_partner(on, true, a_first, a_last, b_first, b_last, result, less);
}
template <bool P, class A, class B, class Out, class Less = less<>>
__host__ __device__ Out set_difference(execution_policy<P> on, A a_first, A a_last, B b_first, B b_last,
                                       Out result, Less less = Less()) {
    return __ww::copy_by_partner(on, false, a_first, a_last, b_first, b_last, result, less);
}
template <bool P, class A, class B, class Out, class Less = less<>>
__host__ __device__ Out set_union(execution_policy<P> on, A a_first, A a_last, B b_first, B b_last,
                                  Out result, Less less = Less()) {
    __ww::scratch<__ww::value_of<B>, P> only_b(on, thrust::distance(b_first, b_last));
    return thrust::merge(on, a_first, a_last, only_b.items,
                         thrust::set_difference(on, b_first, b_last, a_first, a_last, only_b.items, less),
                         result, less);
}
template <bool P, class A, class B, class Out, class Less = less<>>
__host__ __device__ Out set_symmetric_difference(execution_policy<P> on, A a_first, A a_last, B b_first,
                                                 B b_last, Out result, Less less = Less()) {
    __ww::scratch<__ww::value_of<A>, P> only_a(on, thrust::distance(a_first, a_last));
    __ww::scratch<__ww::value_of<B>, P> only_b(on, thrust::distance(b_first, b_last));
    auto a_end = thrust::set_difference(on, a_first, a_last, b_first, b_last, only_a.items, less);
    auto b_end = thrust::set_difference(on, b_first, b_last, a_first, a_last, only_b.items, less);
    return thrust::merge(on, only_a.items, a_end, only_b.items, b_end, result, less);
}

// Each is the plain operation on (key, value) pairs, ordered by their keys.
#define __WW_SET_OPERATION_BY_KEY(name) \
    template <bool P, class A, class B, class AValues, class BValues, class KeysOut, class Out, \
              class Less = less<>> \
    __host__ __device__ pair<KeysOut, Out> name##_by_key(execution_policy<P> on, A a_first, A a_last, \
                                                         B b_first, B b_last, AValues a_values, \
                                                         BValues b_values, KeysOut keys_result, Out result, \
                                                         Less less = Less()) { \
        auto a = thrust::make_zip_iterator(a_first, a_values); \
        auto b = thrust::make_zip_iterator(b_first, b_values); \
        auto out = thrust::make_zip_iterator(keys_result, result); \
        const ptrdiff_t n = thrust::name(on, a, a + (a_last - a_first), b, b + (b_last - b_first), out, \
                                         __ww::by_first<Less>{less}) - out; \
        return pair<KeysOut, Out>(__ww::advanced(keys_result, n), __ww::advanced(result, n)); \
    } \
    __WW_POLICY_OPTIONAL(name##_by_key)
__WW_SET_OPERATION_BY_KEY(set_union)
__WW_SET_OPERATION_BY_KEY(set_difference)
__WW_SET_OPERATION_BY_KEY(set_symmetric_difference)
#undef __WW_SET_OPERATION_BY_KEY

template <bool P, class A, class B, class AValues, class KeysOut, class Out, class Less = less<>>
__host__ __device__ pair<KeysOut, Out> set_intersection_by_key(execution_policy<P> on, A a_first, A a_last,
                                                               B b_first, B b_last, AValues a_values,
                                                               KeysOut keys_result, Out result,
                                                               Less less = Less()) {
    auto a = thrust::make_zip_iterator(a_first, a_values);
    auto b = thrust::make_zip_iterator(b_first, b_first);
    auto out = thrust::make_zip_iterator(keys_result, result);
    const ptrdiff_t n = thrust::set_intersection(on, a, a + (a_last - a_first), b, b + (b_last - b_first), out,
                                                 __ww::by_first<Less>{less}) - out;
    return pair<KeysOut, Out>(__ww::advanced(keys_result, n), __ww::advanced(result, n));
}

__WW_POLICY_OPTIONAL(set_intersection_by_key)
__WW_POLICY_OPTIONAL(lower_bound)
__WW_POLICY_OPTIONAL(upper_bound)
__WW_POLICY_OPTIONAL(binary_search)
__WW_POLICY_OPTIONAL(equal_range)
__WW_POLICY_OPTIONAL(merge)
__WW_POLICY_OPTIONAL(merge_by_key)
__WW_POLICY_OPTIONAL(set_union)
__WW_POLICY_OPTIONAL(set_intersection)
__WW_POLICY_OPTIONAL(set_difference)
__WW_POLICY_OPTIONAL(set_symmetric_difference)

} // namespace thrust
