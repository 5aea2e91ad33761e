// std::begin and its kin, which every container header provides. They are kept out of implicit.h, where
// names such as `size` and `data` would clash with a program's own.
#pragma once
#include <ww/std/iterator-base.h>

namespace std {

template <class C> constexpr auto begin(C &c) -> decltype(c.begin()) { return c.begin(); }
template <class C> constexpr auto begin(const C &c) -> decltype(c.begin()) { return c.begin(); }
template <class T, size_t N> constexpr T *begin(T (&array)[N]) noexcept { return array; }
template <class C> constexpr auto end(C &c) -> decltype(c.end()) { return c.end(); }
template <class C> constexpr auto end(const C &c) -> decltype(c.end()) { return c.end(); }
template <class T, size_t N> constexpr T *end(T (&array)[N]) noexcept { return array + N; }
template <class C> constexpr auto cbegin(const C &c) -> decltype(std::begin(c)) { return std::begin(c); }
template <class C> constexpr auto cend(const C &c) -> decltype(std::end(c)) { return std::end(c); }
template <class C> constexpr auto rbegin(C &c) -> reverse_iterator<decltype(std::end(c))> {
    return std::make_reverse_iterator(std::end(c));
}
template <class C> constexpr auto rend(C &c) -> reverse_iterator<decltype(std::end(c))> {
    return std::make_reverse_iterator(std::begin(c));
}
template <class C> constexpr auto crbegin(const C &c) -> decltype(std::rbegin(c)) { return std::rbegin(c); }
template <class C> constexpr auto crend(const C &c) -> decltype(std::rend(c)) { return std::rend(c); }
template <class C> constexpr auto size(const C &c) -> decltype(c.size()) { return c.size(); }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) noexcept { return N; }
template <class C> constexpr auto empty(const C &c) -> decltype(std::begin(c) == std::end(c)) {
    return std::begin(c) == std::end(c);
}
template <class C> constexpr auto data(C &c) -> decltype(c.data()) { return c.data(); }
template <class T, size_t N> constexpr T *data(T (&array)[N]) noexcept { return array; }

} // namespace std

// The members that every reversible container derives from its own begin() and end().
#define __WW_REVERSIBLE_CONTAINER \
    using reverse_iterator = std::reverse_iterator<iterator>; \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>; \
    constexpr const_iterator cbegin() const noexcept { return begin(); } \
    constexpr const_iterator cend() const noexcept { return end(); } \
    constexpr reverse_iterator rbegin() noexcept { return reverse_iterator(end()); } \
    constexpr reverse_iterator rend() noexcept { return reverse_iterator(begin()); } \
    constexpr const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); } \
    constexpr const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); } \
    constexpr const_reverse_iterator crbegin() const noexcept { return rbegin(); } \
    constexpr const_reverse_iterator crend() const noexcept { return rend(); }

#define __WW_CONTAINER_TYPES(T) \
    using value_type = T; \
    using size_type = std::size_t; \
    using difference_type = std::ptrdiff_t; \
    using reference = T &; \
    using const_reference = const T &; \
    using pointer = T *; \
    using const_pointer = const T *;
