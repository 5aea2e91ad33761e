// Algorithms over two sorted ranges.
#pragma once
#include <ww/std/algorithm-base.h>

namespace __ww {

// Walks both ranges, keeping the elements found only in the first, only in the second, or in both.
template <bool OnlyA, bool OnlyB, bool Both, class A, class B, class Out, class Less>
Out combine_sets(A a, A a_last, B b, B b_last, Out out, Less &less) {
    while (a != a_last && b != b_last) {
        if (less(*a, *b)) {
            if constexpr (OnlyA) *out++ = *a;
            ++a;
        } else if (less(*b, *a)) {
            if constexpr (OnlyB) *out++ = *b;
            ++b;
        } else {
            if constexpr (Both) *out++ = *a;
            ++a;
            ++b;
        }
    }
    if constexpr (OnlyA) out = std::copy(a, a_last, out);
    if constexpr (OnlyB) out = std::copy(b, b_last, out);
    return out;
}

} // namespace __ww

namespace std {

template <class A, class B, class Out, class Less = __ww::less_than>
Out merge(A a, A a_last, B b, B b_last, Out out, Less less = Less()) {
    for (; a != a_last && b != b_last; ++out) {
        if (less(*b, *a)) {
            *out = *b;
            ++b;
        } else {
            *out = *a;
            ++a;
        }
    }
    return std::copy(b, b_last, std::copy(a, a_last, out));
}
template <class A, class B, class Less = __ww::less_than>
bool includes(A a, A a_last, B b, B b_last, Less less = Less()) {
    for (; b != b_last; ++a) {
        if (a == a_last || less(*b, *a)) return false;
        if (!less(*a, *b)) ++b;
    }
    return true;
}
template <class A, class B, class Out, class Less = __ww::less_than>
Out set_union(A a, A a_last, B b, B b_last, Out out, Less less = Less()) {
    return __ww::combine_sets<true, true, true>(a, a_last, b, b_last, out, less);
}
template <class A, class B, class Out, class Less = __ww::less_than>
Out set_intersection(A a, A a_last, B b, B b_last, Out out, Less less = Less()) {
    return __ww::combine_sets<false, false, true>(a, a_last, b, b_last, out, less);
}
template <class A, class B, class Out, class Less = __ww::less_than>
Out set_difference(A a, A a_last, B b, B b_last, Out out, Less less = Less()) {
    return __ww::combine_sets<true, false, false>(a, a_last, b, b_last, out, less);
}
template <class A, class B, class Out, class Less = __ww::less_than>
Out set_symmetric_difference(A a, A a_last, B b, B b_last, Out out, Less less = Less()) {
    return __ww::combine_sets<true, true, false>(a, a_last, b, b_last, out, less);
}

} // namespace std
