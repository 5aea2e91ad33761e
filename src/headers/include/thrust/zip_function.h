#pragma once
#include <thrust/tuple.h>

namespace thrust {

/// Calls a function of several arguments with the elements of a zip iterator's tuple.
template <class F> class zip_function {
    mutable F f;

    template <class Tuple, size_t... I>
    __host__ __device__ decltype(auto) call(Tuple &values, std::index_sequence<I...>) const {
        return f(thrust::get<I>(values)...);
    }

  public:
    __host__ __device__ zip_function(F f = F()) : f(f) {}
    template <class... Ts> __host__ __device__ decltype(auto) operator()(tuple<Ts...> values) const {
        return call(values, std::index_sequence_for<Ts...>());
    }
};

template <class F> __host__ __device__ zip_function<F> make_zip_function(F f) { return zip_function<F>(f); }

} // namespace thrust
