// Stream compaction: copying, removing or partitioning the elements that pass a test, in order.
#pragma once
#include <ww/thrust/copy.h>

namespace __ww {

// Calls emit(i, passed, how many passed before i) for each i below n, and returns how many passed.
template <class Test, class Emit>
__host__ __device__ ptrdiff_t select_index(policy<false>, ptrdiff_t n, Test test, Emit emit) {
    ptrdiff_t count = 0;
    for (ptrdiff_t i = 0; i < n; i++) {
        bool passed = test(i);
        emit(i, passed, count);
        count += passed;
    }
    return count;
}
template <class Test, class Emit>
__host__ __device__ ptrdiff_t select_index(policy<true> on, ptrdiff_t n, Test test, Emit emit) {
    if (n <= 0) return 0;
    scratch<int, true> counted(on, n);
    int *counts = counted.items;
    __ww::for_index(on, n, [=](ptrdiff_t i) mutable { counts[i] = bool(test(i)); });
    __ww::scan_index<int>(on, n, total_reader<int>{counts}, thrust::plus<int>(), total_writer<int>{counts});
    __ww::for_index(on, n, [=](ptrdiff_t i) mutable {
        int before = i ? counts[i - 1] : 0;
        emit(i, counts[i] != before, before);
    });
    return counted.read(n - 1);
}

template <bool P, class In, class Out, class Test>
__host__ __device__ Out copy_where(policy<P> on, In first, ptrdiff_t n, Out result, Test test) {
    return __ww::advanced(result, __ww::select_index(on, n, test,
                                                     [in = __ww::raw(first), out = __ww::raw(result)](
                                                         ptrdiff_t i, bool passed, ptrdiff_t to) mutable {
                                                         if (passed) out[to] = in[i];
                                                     }));
}

template <class It, class Equal> __host__ __device__ auto starts_run(It first, Equal same) {
    return [same, keys = __ww::raw(first)](ptrdiff_t i) mutable {
        return i == 0 || !same(keys[i - 1], keys[i]);
    };
}

} // namespace __ww

namespace thrust {

/// Copies the elements that pass a test, in order, and returns the end of the output.
template <bool P, class In, class Stencil, class Out, class Test>
__host__ __device__ Out copy_if(execution_policy<P> on, In first, In last, Stencil stencil, Out result,
                                Test test) {
    return __ww::copy_where(on, first, thrust::distance(first, last), result,
                            [test, mask = __ww::raw(stencil)](ptrdiff_t i) mutable { return test(mask[i]); });
}
template <bool P, class In, class Out, class Test>
__host__ __device__ Out copy_if(execution_policy<P> on, In first, In last, Out result, Test test) {
    return thrust::copy_if(on, first, last, first, result, test);
}

template <bool P, class In, class Stencil, class Out, class Test>
__host__ __device__ Out remove_copy_if(execution_policy<P> on, In first, In last, Stencil stencil, Out result,
                                       Test test) {
    return thrust::copy_if(on, first, last, stencil, result, thrust::not_fn(test));
}
template <bool P, class In, class Out, class Test>
__host__ __device__ Out remove_copy_if(execution_policy<P> on, In first, In last, Out result, Test test) {
    return thrust::remove_copy_if(on, first, last, first, result, test);
}
template <bool P, class In, class Out, class T>
__host__ __device__ Out remove_copy(execution_policy<P> on, In first, In last, Out result, T value) {
    return thrust::remove_copy_if(on, first, last, first, result, __ww::equal_to_value<T>{value});
}
template <bool P, class It, class Stencil, class Test>
__host__ __device__ It remove_if(execution_policy<P> on, It first, It last, Stencil stencil, Test test) {
    __ww::snapshot<__ww::value_of<It>, P> input(on, first, thrust::distance(first, last));
    return thrust::remove_copy_if(on, input.begin(), input.end(), stencil, first, test);
}
/// Moves the elements that fail a test to the front, and returns their end. The size does not change.
template <bool P, class It, class Test>
__host__ __device__ It remove_if(execution_policy<P> on, It first, It last, Test test) {
    return thrust::remove_if(on, first, last, first, test);
}
template <bool P, class It, class T>
__host__ __device__ It remove(execution_policy<P> on, It first, It last, T value) {
    return thrust::remove_if(on, first, last, first, __ww::equal_to_value<T>{value});
}

template <bool P, class In, class Out, class Equal = equal_to<>>
__host__ __device__ Out unique_copy(execution_policy<P> on, In first, In last, Out result,
                                    Equal same = Equal()) {
    return __ww::copy_where(on, first, thrust::distance(first, last), result, __ww::starts_run(first, same));
}
/// Keeps the first of each run of equal neighbours, and returns the new end.
template <bool P, class It, class Equal = equal_to<>>
__host__ __device__ It unique(execution_policy<P> on, It first, It last, Equal same = Equal()) {
    __ww::snapshot<__ww::value_of<It>, P> input(on, first, thrust::distance(first, last));
    return thrust::unique_copy(on, input.begin(), input.end(), first, same);
}
template <bool P, class It, class Equal = equal_to<>>
__host__ __device__ ptrdiff_t unique_count(execution_policy<P> on, It first, It last, Equal same = Equal()) {
    return __ww::reduce_index(on, thrust::distance(first, last), ptrdiff_t(0), __ww::starts_run(first, same),
                              plus<ptrdiff_t>());
}
template <bool P, class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>>
__host__ __device__ pair<KeysOut, Out> unique_by_key_copy(execution_policy<P> on, Keys first, Keys last,
                                                          In values, KeysOut keys_result, Out result,
                                                          Equal same = Equal()) {
    Out values_end =
        __ww::copy_where(on, values, thrust::distance(first, last), result, __ww::starts_run(first, same));
    return pair<KeysOut, Out>(thrust::unique_copy(on, first, last, keys_result, same), values_end);
}
template <bool P, class Keys, class It, class Equal = equal_to<>>
__host__ __device__ pair<Keys, It> unique_by_key(execution_policy<P> on, Keys first, Keys last, It values,
                                                 Equal same = Equal()) {
    __ww::snapshot<__ww::value_of<Keys>, P> old_keys(on, first, thrust::distance(first, last));
    __ww::snapshot<__ww::value_of<It>, P> old_values(on, values, old_keys.size);
    return thrust::unique_by_key_copy(on, old_keys.begin(), old_keys.end(), old_values.begin(), first, values,
                                      same);
}

template <bool P, class In, class Stencil, class Yes, class No, class Test>
__host__ __device__ pair<Yes, No> stable_partition_copy(execution_policy<P> on, In first, In last,
                                                        Stencil stencil, Yes passing, No failing, Test test) {
    ptrdiff_t n = thrust::distance(first, last);
    ptrdiff_t count = __ww::select_index(
        on, n, [test, mask = __ww::raw(stencil)](ptrdiff_t i) mutable { return test(mask[i]); },
        [in = __ww::raw(first), yes = __ww::raw(passing), no = __ww::raw(failing)](ptrdiff_t i, bool passed,
                                                                                   ptrdiff_t before) mutable {
            if (passed) yes[before] = in[i];
            else no[i - before] = in[i];
        });
    return pair<Yes, No>(__ww::advanced(passing, count), __ww::advanced(failing, n - count));
}
template <bool P, class In, class Yes, class No, class Test>
__host__ __device__ pair<Yes, No> stable_partition_copy(execution_policy<P> on, In first, In last,
                                                        Yes passing, No failing, Test test) {
    return thrust::stable_partition_copy(on, first, last, first, passing, failing, test);
}
template <bool P, class... Args>
__host__ __device__ auto partition_copy(execution_policy<P> on, Args... args) {
    return thrust::stable_partition_copy(on, args...);
}
template <bool P, class It, class Stencil, class Test>
__host__ __device__ It stable_partition(execution_policy<P> on, It first, It last, Stencil stencil,
                                        Test test) {
    __ww::snapshot<__ww::value_of<It>, P> input(on, first, thrust::distance(first, last));
    __ww::scratch<__ww::value_of<It>, P> failing(on, input.size);
    auto ends =
        thrust::stable_partition_copy(on, input.begin(), input.end(), stencil, first, failing.items, test);
    __ww::copy_elements(on, failing.items, ends.second - failing.items, ends.first);
    return ends.first;
}
template <bool P, class It, class Test>
__host__ __device__ It stable_partition(execution_policy<P> on, It first, It last, Test test) {
    return thrust::stable_partition(on, first, last, first, test);
}
template <bool P, class It, class Stencil, class Test>
__host__ __device__ It partition(execution_policy<P> on, It first, It last, Stencil stencil, Test test) {
    if constexpr (P) {
        // The device leaves the failing elements in reverse order.
        It middle = thrust::stable_partition(on, first, last, stencil, test);
        thrust::reverse(on, middle, last);
        return middle;
    } else {
        // The host swaps each passing element forward, which reorders the failing ones.
        auto emit = [items = __ww::raw(first)](ptrdiff_t i, bool passed, ptrdiff_t to) mutable {
            if (!passed) return;
            __ww::value_of<It> held = items[i];
            items[i] = items[to];
            items[to] = held;
        };
        return __ww::advanced(
            first,
            __ww::select_index(
                on, thrust::distance(first, last),
                [test, mask = __ww::raw(stencil)](ptrdiff_t i) mutable { return test(mask[i]); }, emit));
    }
}
template <bool P, class It, class Test>
__host__ __device__ It partition(execution_policy<P> on, It first, It last, Test test) {
    return thrust::partition(on, first, last, first, test);
}

__WW_POLICY_OPTIONAL(copy_if)
__WW_POLICY_OPTIONAL(remove)
__WW_POLICY_OPTIONAL(remove_if)
__WW_POLICY_OPTIONAL(remove_copy)
__WW_POLICY_OPTIONAL(remove_copy_if)
__WW_POLICY_OPTIONAL(unique)
__WW_POLICY_OPTIONAL(unique_copy)
__WW_POLICY_OPTIONAL(unique_count)
__WW_POLICY_OPTIONAL(unique_by_key)
__WW_POLICY_OPTIONAL(unique_by_key_copy)
__WW_POLICY_OPTIONAL(partition)
__WW_POLICY_OPTIONAL(partition_copy)
__WW_POLICY_OPTIONAL(stable_partition)
__WW_POLICY_OPTIONAL(stable_partition_copy)

} // namespace thrust
