#pragma once
#include <tuple>

namespace __ww {

template <class Indices, class... Ts> struct portable_leaves;
template <size_t... I, class... Ts>
struct portable_leaves<std::index_sequence<I...>, Ts...> : tuple_leaf<I, Ts>... {
    __host__ __device__ portable_leaves() : tuple_leaf<I, Ts>{Ts()}... {}
    __host__ __device__ portable_leaves(std::in_place_t, const Ts &...values)
        : tuple_leaf<I, Ts>{values}... {}
    template <class... Us>
    __host__ __device__ portable_leaves(const portable_leaves<std::index_sequence<I...>, Us...> &other)
        : tuple_leaf<I, Ts>{static_cast<Ts>(static_cast<const tuple_leaf<I, Us> &>(other).value)}... {}

    template <class... Us>
    __host__ __device__ void assign_from(const portable_leaves<std::index_sequence<I...>, Us...> &other) {
        ((void)(static_cast<tuple_leaf<I, Ts> &>(*this).value =
                    static_cast<const tuple_leaf<I, Us> &>(other).value),
         ...);
    }
    template <class... Us>
    __host__ __device__ bool equals(const portable_leaves<std::index_sequence<I...>, Us...> &other) const {
        return ((static_cast<const tuple_leaf<I, Ts> &>(*this).value ==
                 static_cast<const tuple_leaf<I, Us> &>(other).value) &&
                ...);
    }
    template <class... Us>
    __host__ __device__ bool precedes(const portable_leaves<std::index_sequence<I...>, Us...> &other) const {
        bool less = false;
        (void)(((less = static_cast<const tuple_leaf<I, Ts> &>(*this).value <
                        static_cast<const tuple_leaf<I, Us> &>(other).value) ||
                static_cast<const tuple_leaf<I, Us> &>(other).value <
                    static_cast<const tuple_leaf<I, Ts> &>(*this).value) ||
               ...);
        return less;
    }
};

} // namespace __ww

namespace thrust {

/// Like `std::pair`, and usable in device code.
template <class A, class B> struct pair {
    using first_type = A;
    using second_type = B;
    A first;
    B second;

    __host__ __device__ pair() : first(), second() {}
    __host__ __device__ pair(const A &a, const B &b) : first(a), second(b) {}
    template <class X, class Y>
    __host__ __device__ pair(const pair<X, Y> &other) : first(other.first), second(other.second) {}
    template <class X, class Y>
    pair(const std::pair<X, Y> &other) : first(other.first), second(other.second) {}
};

/// Like `std::tuple`, and usable in device code.
template <class... Ts> class tuple : public __ww::portable_leaves<std::index_sequence_for<Ts...>, Ts...> {
    using leaves = __ww::portable_leaves<std::index_sequence_for<Ts...>, Ts...>;

  public:
    __host__ __device__ tuple() {}
    __host__ __device__ tuple(const Ts &...values) : leaves(std::in_place_t(), values...) {}
    template <
        class... Us,
        std::enable_if_t<__ww::builds_each<__ww::type_list<Ts...>, __ww::type_list<const Us &...>>, int> = 0>
    __host__ __device__ tuple(const tuple<Us...> &other) : leaves(other) {}
    template <class A, class B>
    __host__ __device__ tuple(const pair<A, B> &other) : tuple(other.first, other.second) {}
    tuple(const tuple &) = default;

    __host__ __device__ tuple &operator=(const tuple &other) {
        this->assign_from(other);
        return *this;
    }
    template <class... Us> __host__ __device__ tuple &operator=(const tuple<Us...> &other) {
        this->assign_from(other);
        return *this;
    }
    template <class A, class B> __host__ __device__ tuple &operator=(const pair<A, B> &other) {
        return *this = tuple<A, B>(other);
    }
};

using std::tuple_element;
using std::tuple_size;

template <size_t I, class T> __host__ __device__ T &get(__ww::tuple_leaf<I, T> &leaf) { return leaf.value; }
template <size_t I, class T> __host__ __device__ const T &get(const __ww::tuple_leaf<I, T> &leaf) {
    return leaf.value;
}
template <size_t I, class T> __host__ __device__ T &&get(__ww::tuple_leaf<I, T> &&leaf) {
    return static_cast<T &&>(leaf.value);
}
template <size_t I, class A, class B> __host__ __device__ auto &get(pair<A, B> &p) {
    if constexpr (I == 0) return p.first;
    else return p.second;
}
template <size_t I, class A, class B> __host__ __device__ auto &get(const pair<A, B> &p) {
    if constexpr (I == 0) return p.first;
    else return p.second;
}

template <class A, class B> __host__ __device__ pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }
template <class... Ts> __host__ __device__ tuple<Ts...> make_tuple(Ts... values) {
    return tuple<Ts...>(values...);
}
template <class... Ts> __host__ __device__ tuple<Ts &...> tie(Ts &...values) {
    return tuple<Ts &...>(values...);
}

#define __WW_TUPLE_COMPARISON(op, result) \
    template <class... As, class... Bs> \
    __host__ __device__ bool operator op(const tuple<As...> &a, const tuple<Bs...> &b) { \
        return result; \
    } \
    template <class A, class B> \
    __host__ __device__ bool operator op(const pair<A, B> &a, const pair<A, B> &b) { \
        return thrust::tie(a.first, a.second) op thrust::tie(b.first, b.second); \
    }
__WW_TUPLE_COMPARISON(==, a.equals(b))
__WW_TUPLE_COMPARISON(!=, !a.equals(b))
__WW_TUPLE_COMPARISON(<, a.precedes(b))
__WW_TUPLE_COMPARISON(>, b.precedes(a))
__WW_TUPLE_COMPARISON(<=, !b.precedes(a))
__WW_TUPLE_COMPARISON(>=, !a.precedes(b))
#undef __WW_TUPLE_COMPARISON

} // namespace thrust

namespace std {

template <class... Ts> struct tuple_size<thrust::tuple<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};
template <size_t I, class... Ts>
struct tuple_element<I, thrust::tuple<Ts...>> : tuple_element<I, tuple<Ts...>> {};

} // namespace std
