// The algorithms that the containers need, which a program also gets without <algorithm>.
#pragma once
#include <cstring>
#include <ww/std/iterator-adaptors.h>

namespace __ww {

// The default predicates. Like the operators themselves, they accept non-const operands.
struct less_than {
    template <class A, class B> constexpr bool operator()(A &&a, B &&b) const { return a < b; }
};
struct equals {
    template <class A, class B> constexpr bool operator()(A &&a, B &&b) const { return a == b; }
};

template <class From, class To> constexpr bool copies_as_bytes = false;
template <class T> constexpr bool copies_as_bytes<T *, T *> = __is_trivially_copyable(T);
template <class T> constexpr bool copies_as_bytes<const T *, T *> = __is_trivially_copyable(T);
template <class From, class To>
constexpr bool is_byte_copy =
    copies_as_bytes<decltype(__ww::unwrap(std::declval<From>())), decltype(__ww::unwrap(std::declval<To>()))>;

template <class T> void copy_bytes(T *to, const T *from, size_t n) {
    if (n) ::memmove(to, from, n * sizeof(T));
}

// Repeats the first element by doubling, so that a fill costs log n library calls.
template <class T> void repeat_first(T *first, size_t n) {
    for (size_t done = 1; done < n; done *= 2)
        ::memcpy(first + done, first, (done < n - done ? done : n - done) * sizeof(T));
}

} // namespace __ww

namespace std {

template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> constexpr const T &min(const T &a, const T &b, Less less) {
    return less(b, a) ? b : a;
}
template <class T, class Less> constexpr const T &max(const T &a, const T &b, Less less) {
    return less(a, b) ? b : a;
}

template <class A, class B> void iter_swap(A a, B b) { swap(*a, *b); }
template <class A, class B> B swap_ranges(A first, A last, B other) {
    for (; first != last; ++first, ++other) swap(*first, *other);
    return other;
}

template <class In, class Out> Out copy(In first, In last, Out out) {
    if constexpr (__ww::is_byte_copy<In, Out>) {
        __ww::copy_bytes(__ww::unwrap(out), __ww::unwrap(first), last - first);
        return out + (last - first);
    } else {
        for (; first != last; ++first, ++out) *out = *first;
        return out;
    }
}
template <class In, class Out> Out move(In first, In last, Out out) {
    if constexpr (__ww::is_byte_copy<In, Out>) {
        return std::copy(first, last, out);
    } else {
        for (; first != last; ++first, ++out) *out = std::move(*first);
        return out;
    }
}
template <class In, class Out> Out copy_backward(In first, In last, Out out) {
    if constexpr (__ww::is_byte_copy<In, Out>) {
        out -= last - first;
        std::copy(first, last, out);
    } else {
        while (first != last) *--out = *--last;
    }
    return out;
}
template <class In, class Out> Out move_backward(In first, In last, Out out) {
    if constexpr (__ww::is_byte_copy<In, Out>) {
        out -= last - first;
        std::copy(first, last, out);
    } else {
        while (first != last) *--out = std::move(*--last);
    }
    return out;
}

template <class It, class T> void fill(It first, It last, const T &value) {
    if constexpr (__ww::is_byte_copy<It, It>) {
        if (first == last) return;
        *first = value;
        __ww::repeat_first(__ww::unwrap(first), last - first);
    } else {
        for (; first != last; ++first) *first = value;
    }
}
template <class It, class Size, class T> It fill_n(It first, Size n, const T &value) {
    if constexpr (__ww::is_byte_copy<It, It>) {
        It last = n > 0 ? first + ptrdiff_t(n) : first;
        std::fill(first, last, value);
        return last;
    } else {
        for (ptrdiff_t left = n; left > 0; left--, ++first) *first = value;
        return first;
    }
}

template <class A, class B, class Equal = __ww::equals>
pair<A, B> mismatch(A a, A a_last, B b, Equal equal = Equal()) {
    for (; a != a_last && equal(*a, *b); ++a) ++b;
    return pair<A, B>(a, b);
}
template <class A, class B, class Equal> pair<A, B> mismatch(A a, A a_last, B b, B b_last, Equal equal) {
    for (; a != a_last && b != b_last && equal(*a, *b); ++a) ++b;
    return pair<A, B>(a, b);
}
template <class A, class B> pair<A, B> mismatch(A a, A a_last, B b, B b_last) {
    return std::mismatch(a, a_last, b, b_last, __ww::equals());
}

template <class A, class B> bool equal(A first, A last, B other) {
    auto b = __ww::unwrap(other);
    for (auto a = __ww::unwrap(first), stop = __ww::unwrap(last); a != stop; ++a, ++b)
        if (!(*a == *b)) return false;
    return true;
}
template <class A, class B, class Equal> bool equal(A a, A a_last, B b, Equal same) {
    for (; a != a_last; ++a, ++b)
        if (!same(*a, *b)) return false;
    return true;
}
template <class A, class B, class Equal> bool equal(A a, A a_last, B b, B b_last, Equal same) {
    for (; a != a_last && b != b_last; ++a, ++b)
        if (!same(*a, *b)) return false;
    return a == a_last && b == b_last;
}
template <class A, class B> bool equal(A a, A a_last, B b, B b_last) {
    if constexpr (__ww::is_random_access<A> && __ww::is_random_access<B>)
        return a_last - a == b_last - b && std::equal(a, a_last, b);
    else return std::equal(a, a_last, b, b_last, __ww::equals());
}

template <class A, class B, class Less = __ww::less_than>
bool lexicographical_compare(A a, A a_last, B b, B b_last, Less less = Less()) {
    for (; a != a_last && b != b_last; ++a, ++b) {
        if (less(*a, *b)) return true;
        if (less(*b, *a)) return false;
    }
    return a == a_last && b != b_last;
}

template <class It, class T, class Less = __ww::less_than>
It lower_bound(It first, It last, const T &value, Less less = Less()) {
    for (ptrdiff_t n = std::distance(first, last); n > 0;) {
        It middle = std::next(first, n / 2);
        if (less(*middle, value)) {
            first = ++middle;
            n -= n / 2 + 1;
        } else {
            n /= 2;
        }
    }
    return first;
}

} // namespace std
