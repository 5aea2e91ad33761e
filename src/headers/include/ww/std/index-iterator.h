// A random-access iterator made of an index and something to index, for sequences that are not arrays.
#pragma once
#include <ww/std/iterator-base.h>

namespace __ww {

template <class Items, class T, class Reference>
struct index_iterator : std::iterator<std::random_access_iterator_tag, T, ptrdiff_t,
                                      std::remove_reference_t<Reference> *, Reference> {
    Items items;
    ptrdiff_t index;

    index_iterator() : items(), index(0) {}
    index_iterator(Items items, ptrdiff_t index) : items(items), index(index) {}
    template <class Other, std::enable_if_t<std::is_convertible_v<Other, Reference>, int> = 0>
    index_iterator(const index_iterator<Items, T, Other> &other) : items(other.items), index(other.index) {}

    Reference operator*() const { return items[index]; }
    std::remove_reference_t<Reference> *operator->() const { return __builtin_addressof(items[index]); }
    Reference operator[](ptrdiff_t n) const { return items[index + n]; }
    index_iterator &operator++() {
        ++index;
        return *this;
    }
    index_iterator &operator--() {
        --index;
        return *this;
    }
    index_iterator operator++(int) { return index_iterator(items, index++); }
    index_iterator operator--(int) { return index_iterator(items, index--); }
    index_iterator &operator+=(ptrdiff_t n) {
        index += n;
        return *this;
    }
    index_iterator &operator-=(ptrdiff_t n) {
        index -= n;
        return *this;
    }
    index_iterator operator+(ptrdiff_t n) const { return index_iterator(items, index + n); }
    index_iterator operator-(ptrdiff_t n) const { return index_iterator(items, index - n); }
    friend index_iterator operator+(ptrdiff_t n, const index_iterator &it) { return it + n; }
    template <class R> using with = index_iterator<Items, T, R>;
    template <class R> ptrdiff_t operator-(const with<R> &other) const { return index - other.index; }
    template <class R> bool operator==(const with<R> &other) const { return index == other.index; }
    template <class R> bool operator!=(const with<R> &other) const { return index != other.index; }
    template <class R> bool operator<(const with<R> &other) const { return index < other.index; }
    template <class R> bool operator>(const with<R> &other) const { return index > other.index; }
    template <class R> bool operator<=(const with<R> &other) const { return index <= other.index; }
    template <class R> bool operator>=(const with<R> &other) const { return index >= other.index; }
};

} // namespace __ww
