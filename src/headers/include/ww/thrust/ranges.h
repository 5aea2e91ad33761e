// How the algorithms see a range: as something to index, with no device_ptr left in it.
#pragma once
#include <ww/thrust/policy.h>

namespace __ww {

// Lets a host algorithm index a list, or write in order to a stream or an inserter.
template <class It> struct stepped {
    It start;
    decltype(auto) operator[](ptrdiff_t i) {
        if constexpr (is_forward<It>) return *std::next(start, i);
        else return *start;
    }
};

template <class It, class = void> constexpr bool wraps_raw = false;
template <class It> constexpr bool wraps_raw<It, std::void_t<decltype(&It::__ww_raw)>> = true;

template <class It> __host__ __device__ auto raw(It it) {
    if constexpr (wraps_raw<It>) return it.__ww_raw();
    else if constexpr (is_random_access<It>) return it;
    else return stepped<It>{it};
}
template <class T> __host__ __device__ T *raw(pointer_iterator<T> it) { return it.at; }
template <class It> using raw_of = decltype(__ww::raw(std::declval<It>()));

template <class It> __host__ __device__ It advanced(It it, ptrdiff_t n) {
    if constexpr (is_random_access<It>) return it + n;
    else if constexpr (is_forward<It>) return std::next(it, n);
    else return it;
}

} // namespace __ww

namespace thrust {

using std::iterator_traits;
template <class It> struct iterator_value {
    using type = __ww::value_of<It>;
};
template <class It> struct iterator_difference {
    using type = __ww::distance_of<It>;
};
template <class It> struct iterator_reference {
    using type = typename iterator_traits<It>::reference;
};
template <class It> using iterator_value_t = __ww::value_of<It>;

template <class It> __host__ __device__ ptrdiff_t distance(It first, It last) {
    if constexpr (__ww::is_random_access<It>) return last - first;
    else return std::distance(first, last);
}
template <class It, class Distance> __host__ __device__ void advance(It &it, Distance n) {
    it = __ww::advanced(it, n);
}
template <class It> __host__ __device__ It next(It it, ptrdiff_t n = 1) { return __ww::advanced(it, n); }
template <class It> __host__ __device__ It prev(It it, ptrdiff_t n = 1) { return __ww::advanced(it, -n); }

} // namespace thrust
