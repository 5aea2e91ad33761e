// Iterator traits, movement and reversal.
#pragma once
#include <utility>

namespace std {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

// Our iterators derive from this, which also lets argument-dependent lookup find the algorithms.
template <class Category, class T, class Distance = ptrdiff_t, class Pointer = T *, class Reference = T &>
struct iterator {
    using iterator_category = Category;
    using value_type = T;
    using difference_type = Distance;
    using pointer = Pointer;
    using reference = Reference;
};

} // namespace std

namespace __ww {

template <class It, class = void> struct declared_traits {};
template <class It> struct declared_traits<It, std::void_t<typename It::iterator_category>> {
    using iterator_category = typename It::iterator_category;
    using value_type = typename It::value_type;
    using difference_type = typename It::difference_type;
    using pointer = typename It::pointer;
    using reference = typename It::reference;
};

} // namespace __ww

namespace std {

template <class It> struct iterator_traits : __ww::declared_traits<It> {};
template <class T> struct iterator_traits<T *> {
    using iterator_category = random_access_iterator_tag;
    using value_type = remove_cv_t<T>;
    using difference_type = ptrdiff_t;
    using pointer = T *;
    using reference = T &;
};

} // namespace std

namespace __ww {

template <class It> using value_of = typename std::iterator_traits<It>::value_type;
template <class It> using distance_of = typename std::iterator_traits<It>::difference_type;
// Naming this in a template's parameters keeps a pair of integers from passing as a range.
template <class It> using category_of = typename std::iterator_traits<It>::iterator_category;
template <class It> constexpr bool is_forward = __is_base_of(std::forward_iterator_tag, category_of<It>);
template <class It>
constexpr bool is_bidirectional = __is_base_of(std::bidirectional_iterator_tag, category_of<It>);
template <class It>
constexpr bool is_random_access = __is_base_of(std::random_access_iterator_tag, category_of<It>);

template <class Category, class T>
using iterator_over = std::iterator<Category, std::remove_cv_t<T>, ptrdiff_t, T *, T &>;

// The iterator of vector and string.
template <class T> struct pointer_iterator : iterator_over<std::random_access_iterator_tag, T> {
    T *at;

    constexpr pointer_iterator() : at(nullptr) {}
    constexpr explicit pointer_iterator(T *at) : at(at) {}
    template <class U, std::enable_if_t<__is_same(const U, T), int> = 0>
    constexpr pointer_iterator(const pointer_iterator<U> &other) : at(other.at) {}

    T *base() const { return at; }
    T &operator*() const { return *at; }
    T *operator->() const { return at; }
    T &operator[](ptrdiff_t n) const { return at[n]; }
    pointer_iterator &operator++() {
        ++at;
        return *this;
    }
    pointer_iterator &operator--() {
        --at;
        return *this;
    }
    pointer_iterator operator++(int) { return pointer_iterator(at++); }
    pointer_iterator operator--(int) { return pointer_iterator(at--); }
    pointer_iterator &operator+=(ptrdiff_t n) {
        at += n;
        return *this;
    }
    pointer_iterator &operator-=(ptrdiff_t n) {
        at -= n;
        return *this;
    }
    pointer_iterator operator+(ptrdiff_t n) const { return pointer_iterator(at + n); }
    pointer_iterator operator-(ptrdiff_t n) const { return pointer_iterator(at - n); }
    template <class U> ptrdiff_t operator-(const pointer_iterator<U> &other) const { return at - other.at; }
    template <class U> bool operator==(const pointer_iterator<U> &other) const { return at == other.at; }
    template <class U> bool operator!=(const pointer_iterator<U> &other) const { return at != other.at; }
    template <class U> bool operator<(const pointer_iterator<U> &other) const { return at < other.at; }
    template <class U> bool operator>(const pointer_iterator<U> &other) const { return at > other.at; }
    template <class U> bool operator<=(const pointer_iterator<U> &other) const { return at <= other.at; }
    template <class U> bool operator>=(const pointer_iterator<U> &other) const { return at >= other.at; }
};
template <class T> pointer_iterator<T> operator+(ptrdiff_t n, const pointer_iterator<T> &it) {
    return it + n;
}

// Hot algorithms loop over plain pointers where they can, which saves three calls an element.
template <class It> constexpr It unwrap(It it) { return it; }
template <class T> constexpr T *unwrap(pointer_iterator<T> it) { return it.at; }

} // namespace __ww

namespace std {

template <class It> constexpr __ww::distance_of<It> distance(It first, It last) {
    if constexpr (__ww::is_random_access<It>) {
        return last - first;
    } else {
        __ww::distance_of<It> n = 0;
        for (; first != last; ++first) n++;
        return n;
    }
}
template <class It, class Distance> constexpr void advance(It &it, Distance distance) {
    __ww::distance_of<It> n = distance;
    if constexpr (__ww::is_random_access<It>) {
        it += n;
    } else {
        for (; n > 0; n--) ++it;
        if constexpr (__ww::is_bidirectional<It>) {
            for (; n < 0; n++) --it;
        }
    }
}
template <class It> constexpr It next(It it, __ww::distance_of<It> n = 1) {
    std::advance(it, n);
    return it;
}
template <class It> constexpr It prev(It it, __ww::distance_of<It> n = 1) {
    std::advance(it, -n);
    return it;
}

template <class It> class reverse_iterator {
  protected:
    It current;

  public:
    using iterator_type = It;
    using iterator_category = __ww::category_of<It>;
    using value_type = __ww::value_of<It>;
    using difference_type = __ww::distance_of<It>;
    using pointer = typename iterator_traits<It>::pointer;
    using reference = typename iterator_traits<It>::reference;

    constexpr reverse_iterator() : current() {}
    constexpr explicit reverse_iterator(It it) : current(it) {}
    template <class Other>
    constexpr reverse_iterator(const reverse_iterator<Other> &other) : current(other.base()) {}

    constexpr It base() const { return current; }
    constexpr reference operator*() const {
        It before = current;
        return *--before;
    }
    constexpr pointer operator->() const { return __builtin_addressof(**this); }
    constexpr reference operator[](difference_type n) const { return current[-n - 1]; }
    constexpr reverse_iterator &operator++() {
        --current;
        return *this;
    }
    constexpr reverse_iterator &operator--() {
        ++current;
        return *this;
    }
    constexpr reverse_iterator operator++(int) { return reverse_iterator(current--); }
    constexpr reverse_iterator operator--(int) { return reverse_iterator(current++); }
    constexpr reverse_iterator &operator+=(difference_type n) {
        current -= n;
        return *this;
    }
    constexpr reverse_iterator &operator-=(difference_type n) {
        current += n;
        return *this;
    }
    constexpr reverse_iterator operator+(difference_type n) const { return reverse_iterator(current - n); }
    constexpr reverse_iterator operator-(difference_type n) const { return reverse_iterator(current + n); }
    template <class U> constexpr difference_type operator-(const reverse_iterator<U> &other) const {
        return other.base() - current;
    }
    template <class U> constexpr bool operator==(const reverse_iterator<U> &other) const {
        return current == other.base();
    }
    template <class U> constexpr bool operator!=(const reverse_iterator<U> &other) const {
        return current != other.base();
    }
    template <class U> constexpr bool operator<(const reverse_iterator<U> &other) const {
        return current > other.base();
    }
    template <class U> constexpr bool operator>(const reverse_iterator<U> &other) const {
        return current < other.base();
    }
    template <class U> constexpr bool operator<=(const reverse_iterator<U> &other) const {
        return current >= other.base();
    }
    template <class U> constexpr bool operator>=(const reverse_iterator<U> &other) const {
        return current <= other.base();
    }
};
template <class It> constexpr reverse_iterator<It> make_reverse_iterator(It it) {
    return reverse_iterator<It>(it);
}

} // namespace std
