// Copying ranges, within one side or between host and device.
#pragma once
#include <vector>
#include <ww/thrust/transform.h>

namespace __ww {

// A distinct allocator keeps a vector of bool an array of bool.
template <class T> struct host_allocator : std::allocator<T> {};

template <bool P, class In, class Out>
__host__ __device__ void copy_elements(policy<P> on, In first, ptrdiff_t n, Out result) {
    __ww::for_index(
        on, n, [in = __ww::raw(first), out = __ww::raw(result)](ptrdiff_t i) mutable { out[i] = in[i]; });
}

// A temporary copy of a range, for an algorithm that overwrites its input.
template <class T, bool P> struct snapshot : scratch<T, P> {
    ptrdiff_t size;
    template <class It>
    __host__ __device__ snapshot(policy<P> on, It first, ptrdiff_t n) : scratch<T, P>(on, n), size(n) {
        __ww::copy_elements(on, first, n, this->items);
    }
    __host__ __device__ T *begin() const { return this->items; }
    __host__ __device__ T *end() const { return this->items + size; }
};

template <class It, class T> constexpr bool is_array_of = is_one_of<raw_of<It>, T *, const T *>;

// What is not one array of the same type on both sides passes through a temporary array.
template <class In, class Out> Out copy_to_device(In first, In last, Out result) {
    using T = std::conditional_t<std::is_pointer_v<raw_of<Out>>, value_of<Out>, value_of<In>>;
    if constexpr (!is_array_of<In, T>) {
        std::vector<T, host_allocator<T>> staged(first, last);
        return __ww::copy_to_device(staged.data(), staged.data() + staged.size(), result);
    } else if constexpr (!is_array_of<Out, T>) {
        scratch<T, true> staged(thrust::device, last - first);
        __ww::copy_to_device(first, last, staged.items);
        __ww::copy_elements(thrust::device, staged.items, last - first, result);
        return result + (last - first);
    } else {
        transfer(__ww::raw(result), __ww::raw(first), (last - first) * sizeof(T), cudaMemcpyHostToDevice);
        return result + (last - first);
    }
}
template <class In, class Out> Out copy_to_host(In first, ptrdiff_t n, Out result) {
    using T = value_of<In>;
    if constexpr (!is_array_of<In, T>) {
        snapshot<T, true> staged(thrust::device, first, n);
        return __ww::copy_to_host(staged.items, n, result);
    } else if constexpr (!is_array_of<Out, T>) {
        scratch<T, false> staged(thrust::host, n);
        return std::copy(staged.items, __ww::copy_to_host(first, n, staged.items), result);
    } else {
        transfer(__ww::raw(result), __ww::raw(first), n * sizeof(T), cudaMemcpyDeviceToHost);
        return result + n;
    }
}

} // namespace __ww

namespace thrust {

template <bool P, class In, class Out>
__host__ __device__ Out copy(execution_policy<P> on, In first, In last, Out result) {
    if constexpr (P) {
        __ww::copy_elements(on, first, last - first, result);
        return result + (last - first);
    } else {
        for (; first != last; ++first, ++result) *result = *first;
        return result;
    }
}
/// Copies a range: on the host, on the device, or between them.
template <class In, class Out> __host__ __device__ Out copy(In first, In last, Out result) {
    constexpr int from = __ww::system_of<In>, to = __ww::system_of<Out>;
    if constexpr (from == __ww::host_system && to == __ww::device_system)
        return __ww::copy_to_device(first, last, result);
    else if constexpr (from == __ww::device_system && to == __ww::host_system)
        return __ww::copy_to_host(first, last - first, result);
    else return thrust::copy(__ww::policy_for<In, Out>(), first, last, result);
}
template <bool P, class In, class Out>
__host__ __device__ Out copy_n(execution_policy<P> on, In first, ptrdiff_t n, Out result) {
    return thrust::copy(on, first, __ww::advanced(first, n), result);
}
template <class In, class Out> __host__ __device__ Out copy_n(In first, ptrdiff_t n, Out result) {
    return thrust::copy(first, __ww::advanced(first, n), result);
}

template <class... Args> __host__ __device__ auto uninitialized_copy(Args... args) {
    return thrust::copy(args...);
}
template <class... Args> __host__ __device__ auto uninitialized_copy_n(Args... args) {
    return thrust::copy_n(args...);
}
template <class... Args> __host__ __device__ auto uninitialized_fill(Args... args) {
    return thrust::fill(args...);
}
template <class... Args> __host__ __device__ auto uninitialized_fill_n(Args... args) {
    return thrust::fill_n(args...);
}

/// Writes the difference between each element and the one before it.
template <bool P, class In, class Out, class Subtract = minus<__ww::value_of<In>>>
__host__ __device__ Out adjacent_difference(execution_policy<P> on, In first, In last, Out result,
                                            Subtract subtract = Subtract()) {
    __ww::snapshot<__ww::value_of<In>, P> input(on, first, thrust::distance(first, last));
    __ww::for_index(on, input.size,
                    [subtract, in = input.items, out = __ww::raw(result)](ptrdiff_t i) mutable {
                        if (i) out[i] = subtract(in[i], in[i - 1]);
                        else out[i] = in[i];
                    });
    return __ww::advanced(result, input.size);
}
__WW_POLICY_OPTIONAL(adjacent_difference)

} // namespace thrust
