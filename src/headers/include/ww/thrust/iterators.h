// The fancy iterators, which compute their elements or take them from other iterators.
#pragma once
#include <thrust/tuple.h>
#include <ww/thrust/ranges.h>

namespace __ww {

// Every fancy iterator is fixed sources and an offset. Self provides operator[], and origin_minus for the
// distance between two iterators' sources.
template <class Self, class Value, class Reference, int System> struct fancy_iterator {
    using iterator_category = std::random_access_iterator_tag;
    using value_type = Value;
    using difference_type = ptrdiff_t;
    using pointer = void;
    using reference = Reference;
    static constexpr int __ww_system = System;
    ptrdiff_t offset = 0;

    __host__ __device__ Reference operator*() const { return static_cast<const Self &>(*this)[0]; }
    __host__ __device__ Self &operator+=(ptrdiff_t n) {
        offset += n;
        return static_cast<Self &>(*this);
    }
    __host__ __device__ Self &operator-=(ptrdiff_t n) { return *this += -n; }
    __host__ __device__ Self &operator++() { return *this += 1; }
    __host__ __device__ Self &operator--() { return *this += -1; }
    __host__ __device__ Self operator++(int) { return ++*this - 1; }
    __host__ __device__ Self operator--(int) { return --*this + 1; }
    __host__ __device__ Self operator+(ptrdiff_t n) const {
        Self moved = static_cast<const Self &>(*this);
        return moved += n;
    }
    __host__ __device__ Self operator-(ptrdiff_t n) const { return *this + -n; }
    __host__ __device__ ptrdiff_t operator-(const Self &other) const {
        return static_cast<const Self &>(*this).origin_minus(other) + offset - other.offset;
    }
    __host__ __device__ bool operator==(const Self &other) const { return *this - other == 0; }
    __host__ __device__ bool operator!=(const Self &other) const { return *this - other != 0; }
    __host__ __device__ bool operator<(const Self &other) const { return *this - other < 0; }
    __host__ __device__ bool operator>(const Self &other) const { return *this - other > 0; }
    __host__ __device__ bool operator<=(const Self &other) const { return *this - other <= 0; }
    __host__ __device__ bool operator>=(const Self &other) const { return *this - other >= 0; }
};

template <class It> using reference_of = typename std::iterator_traits<It>::reference;

// A functor sees plain references as they are, and anything that stands for an element as its value.
template <class It>
using argument_of = std::conditional_t<std::is_reference_v<reference_of<It>> || __is_same(It, raw_of<It>),
                                       reference_of<It>, value_of<It>>;
template <class F, class It>
using transformed = bare<decltype(std::declval<F &>()(std::declval<argument_of<It>>()))>;

struct discarded {
    discarded() = default;
    template <class T> __host__ __device__ discarded(const T &) {}
};

template <class It, class F> struct transforming_writer {
    It target;
    F f;
    template <class T> __host__ __device__ void operator=(const T &value) { *target = f(value); }
};

} // namespace __ww

namespace thrust {

struct use_default {};

/// Yields `start`, `start + 1`, and so on, from no memory at all.
template <class T>
class counting_iterator : public __ww::fancy_iterator<counting_iterator<T>, T, T, __ww::any_system> {
    T start;

  public:
    __host__ __device__ explicit counting_iterator(T start = T()) : start(start) {}
    __host__ __device__ T operator[](ptrdiff_t n) const { return T(start + (this->offset + n)); }
    __host__ __device__ T base() const { return (*this)[0]; }
    __host__ __device__ ptrdiff_t origin_minus(const counting_iterator &other) const {
        return ptrdiff_t(start) - ptrdiff_t(other.start);
    }
};

/// Yields one value for ever.
template <class T>
class constant_iterator : public __ww::fancy_iterator<constant_iterator<T>, T, T, __ww::any_system> {
    T constant;

  public:
    __host__ __device__ constant_iterator(const T &constant = T(), ptrdiff_t index = 0) : constant(constant) {
        this->offset = index;
    }
    __host__ __device__ T operator[](ptrdiff_t) const { return constant; }
    __host__ __device__ const T &value() const { return constant; }
    __host__ __device__ ptrdiff_t origin_minus(const constant_iterator &) const { return 0; }
};

/// Ignores whatever is written to it.
template <class System = use_default>
class discard_iterator : public __ww::fancy_iterator<discard_iterator<System>, __ww::discarded,
                                                     __ww::discarded, __ww::any_system> {
  public:
    __host__ __device__ discard_iterator(ptrdiff_t index = 0) { this->offset = index; }
    __host__ __device__ __ww::discarded operator[](ptrdiff_t) const { return {}; }
    __host__ __device__ ptrdiff_t origin_minus(const discard_iterator &) const { return 0; }
};

/// Applies a function to each element as it is read, which fuses a transform into another algorithm.
template <class F, class It, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public __ww::fancy_iterator<transform_iterator<F, It, Reference, Value>, __ww::transformed<F, It>,
                                  __ww::transformed<F, It>, __ww::system_of<It>> {
    It source;
    mutable F f;

  public:
    transform_iterator() = default;
    __host__ __device__ explicit transform_iterator(It source) : source(source), f() {}
    __host__ __device__ transform_iterator(It source, F f) : source(source), f(f) {}
    transform_iterator(const transform_iterator &) = default;
    // A lambda can be copied but not assigned.
    __host__ __device__ transform_iterator &operator=(transform_iterator other) {
        this->~transform_iterator();
        return *::new (static_cast<void *>(this)) transform_iterator(other);
    }
    __host__ __device__ __ww::transformed<F, It> operator[](ptrdiff_t n) const {
        return f(static_cast<__ww::argument_of<It>>(source[this->offset + n]));
    }
    __host__ __device__ It base() const { return source + this->offset; }
    __host__ __device__ F functor() const { return f; }
    __host__ __device__ ptrdiff_t origin_minus(const transform_iterator &other) const {
        return source - other.source;
    }
    __host__ __device__ auto __ww_raw() const {
        return transform_iterator<F, __ww::raw_of<It>>(__ww::raw(base()), f);
    }
};

/// Applies a function to each value as it is written.
template <class F, class It>
class transform_output_iterator
    : public __ww::fancy_iterator<transform_output_iterator<F, It>, void, __ww::transforming_writer<It, F>,
                                  __ww::system_of<It>> {
    It target;
    F f;

  public:
    __host__ __device__ transform_output_iterator(It target, F f) : target(target), f(f) {}
    __host__ __device__ __ww::transforming_writer<It, F> operator[](ptrdiff_t n) const {
        return {base() + n, f};
    }
    __host__ __device__ It base() const { return target + this->offset; }
    __host__ __device__ ptrdiff_t origin_minus(const transform_output_iterator &other) const {
        return target - other.target;
    }
    __host__ __device__ auto __ww_raw() const {
        return transform_output_iterator<F, __ww::raw_of<It>>(__ww::raw(base()), f);
    }
};

/// Yields `elements[indices[i]]`, which fuses a gather or scatter into another algorithm.
template <class Elements, class Indices>
class permutation_iterator
    : public __ww::fancy_iterator<permutation_iterator<Elements, Indices>, __ww::value_of<Elements>,
                                  __ww::reference_of<Elements>,
                                  __ww::system_of<Elements> | __ww::system_of<Indices>> {
    Elements elements;
    Indices indices;

  public:
    permutation_iterator() = default;
    __host__ __device__ permutation_iterator(Elements elements, Indices indices)
        : elements(elements), indices(indices) {}
    __host__ __device__ __ww::reference_of<Elements> operator[](ptrdiff_t n) const {
        return elements[__ww::value_of<Indices>(indices[this->offset + n])];
    }
    __host__ __device__ Indices base() const { return indices + this->offset; }
    __host__ __device__ ptrdiff_t origin_minus(const permutation_iterator &other) const {
        return indices - other.indices;
    }
    __host__ __device__ auto __ww_raw() const {
        return permutation_iterator<__ww::raw_of<Elements>, __ww::raw_of<Indices>>(__ww::raw(elements),
                                                                                   __ww::raw(base()));
    }
};

template <class It>
class reverse_iterator : public __ww::fancy_iterator<reverse_iterator<It>, __ww::value_of<It>,
                                                     __ww::reference_of<It>, __ww::system_of<It>> {
    It source;

  public:
    reverse_iterator() = default;
    __host__ __device__ explicit reverse_iterator(It source) : source(source) {}
    template <class Other>
    __host__ __device__ reverse_iterator(const reverse_iterator<Other> &other) : source(other.base()) {}
    __host__ __device__ __ww::reference_of<It> operator[](ptrdiff_t n) const {
        return source[-(this->offset + n) - 1];
    }
    __host__ __device__ It base() const { return source - this->offset; }
    __host__ __device__ ptrdiff_t origin_minus(const reverse_iterator &other) const {
        return other.source - source;
    }
    __host__ __device__ auto __ww_raw() const {
        return reverse_iterator<__ww::raw_of<It>>(__ww::raw(base()));
    }
};

/// Walks several ranges together, and yields tuples of their elements.
template <class Tuple> class zip_iterator;
template <class... Its>
class zip_iterator<tuple<Its...>>
    : public __ww::fancy_iterator<zip_iterator<tuple<Its...>>, tuple<__ww::value_of<Its>...>,
                                  tuple<__ww::reference_of<Its>...>, (__ww::system_of<Its> | ...)> {
    using references = tuple<__ww::reference_of<Its>...>;
    tuple<Its...> sources;

    template <size_t... I>
    __host__ __device__ references elements(ptrdiff_t i, std::index_sequence<I...>) const {
        return references(static_cast<const __ww::tuple_leaf<I, Its> &>(sources).value[i]...);
    }
    template <size_t... I> __host__ __device__ tuple<Its...> moved(std::index_sequence<I...>) const {
        return tuple<Its...>((thrust::get<I>(sources) + this->offset)...);
    }
    template <size_t... I> __host__ __device__ auto unwrapped(std::index_sequence<I...>) const {
        return zip_iterator<tuple<__ww::raw_of<Its>...>>(
            thrust::make_tuple(__ww::raw(thrust::get<I>(sources) + this->offset)...));
    }

  public:
    zip_iterator() = default;
    __host__ __device__ zip_iterator(tuple<Its...> sources) : sources(sources) {}
    __host__ __device__ references operator[](ptrdiff_t n) const {
        return elements(this->offset + n, std::index_sequence_for<Its...>());
    }
    __host__ __device__ tuple<Its...> get_iterator_tuple() const {
        return moved(std::index_sequence_for<Its...>());
    }
    __host__ __device__ ptrdiff_t origin_minus(const zip_iterator &other) const {
        return thrust::get<0>(sources) - thrust::get<0>(other.sources);
    }
    __host__ __device__ auto __ww_raw() const { return unwrapped(std::index_sequence_for<Its...>()); }
};

template <class T> __host__ __device__ counting_iterator<T> make_counting_iterator(T start) {
    return counting_iterator<T>(start);
}
template <class T>
__host__ __device__ constant_iterator<T> make_constant_iterator(T value, ptrdiff_t index = 0) {
    return constant_iterator<T>(value, index);
}
__host__ __device__ inline auto make_discard_iterator(ptrdiff_t index = 0) {
    return discard_iterator<>(index);
}
template <class F, class It>
__host__ __device__ transform_iterator<F, It> make_transform_iterator(It source, F f) {
    return transform_iterator<F, It>(source, f);
}
template <class F, class It>
__host__ __device__ transform_output_iterator<F, It> make_transform_output_iterator(It target, F f) {
    return transform_output_iterator<F, It>(target, f);
}
template <class Elements, class Indices>
__host__ __device__ permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                                      Indices indices) {
    return permutation_iterator<Elements, Indices>(elements, indices);
}
template <class It> __host__ __device__ reverse_iterator<It> make_reverse_iterator(It source) {
    return reverse_iterator<It>(source);
}
template <class... Its>
__host__ __device__ zip_iterator<tuple<Its...>> make_zip_iterator(tuple<Its...> sources) {
    return zip_iterator<tuple<Its...>>(sources);
}
template <class... Its> __host__ __device__ zip_iterator<tuple<Its...>> make_zip_iterator(Its... sources) {
    return zip_iterator<tuple<Its...>>(tuple<Its...>(sources...));
}

} // namespace thrust
