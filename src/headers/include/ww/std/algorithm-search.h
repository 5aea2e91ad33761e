// Algorithms that only read their ranges.
#pragma once
#include <ww/std/algorithm-base.h>

namespace std {

template <class It, class F> F for_each(It first, It last, F f) {
    for (auto at = __ww::unwrap(first), stop = __ww::unwrap(last); at != stop; ++at) f(*at);
    return f;
}
template <class It, class Size, class F> It for_each_n(It first, Size n, F f) {
    for (; n > 0; --n, ++first) f(*first);
    return first;
}

template <class It, class T> It find(It first, It last, const T &value) {
    while (first != last && !(*first == value)) ++first;
    return first;
}
template <class It, class Test> It find_if(It first, It last, Test test) {
    while (first != last && !test(*first)) ++first;
    return first;
}
template <class It, class Test> It find_if_not(It first, It last, Test test) {
    while (first != last && test(*first)) ++first;
    return first;
}
template <class It, class Test> bool all_of(It first, It last, Test test) {
    return std::find_if_not(__ww::unwrap(first), __ww::unwrap(last), test) == __ww::unwrap(last);
}
template <class It, class Test> bool any_of(It first, It last, Test test) {
    return std::find_if(__ww::unwrap(first), __ww::unwrap(last), test) != __ww::unwrap(last);
}
template <class It, class Test> bool none_of(It first, It last, Test test) {
    return !std::any_of(first, last, test);
}

template <class It, class T> __ww::distance_of<It> count(It first, It last, const T &value) {
    __ww::distance_of<It> n = 0;
    for (auto at = __ww::unwrap(first), stop = __ww::unwrap(last); at != stop; ++at)
        if (*at == value) n++;
    return n;
}
template <class It, class Test> __ww::distance_of<It> count_if(It first, It last, Test test) {
    __ww::distance_of<It> n = 0;
    for (auto at = __ww::unwrap(first), stop = __ww::unwrap(last); at != stop; ++at)
        if (test(*at)) n++;
    return n;
}

template <class It, class Equal = __ww::equals> It adjacent_find(It first, It last, Equal equal = Equal()) {
    if (first == last) return last;
    for (It after = first; ++after != last; first = after)
        if (equal(*first, *after)) return first;
    return last;
}
template <class A, class B, class Equal = __ww::equals>
A find_first_of(A first, A last, B choices, B choices_last, Equal equal = Equal()) {
    for (; first != last; ++first)
        for (B choice = choices; choice != choices_last; ++choice)
            if (equal(*first, *choice)) return first;
    return last;
}
template <class A, class B, class Equal = __ww::equals>
A search(A first, A last, B pattern, B pattern_last, Equal equal = Equal()) {
    for (;; ++first) {
        pair<A, B> stop = std::mismatch(first, last, pattern, pattern_last, equal);
        if (stop.second == pattern_last) return first;
        if (stop.first == last) return last;
    }
}
template <class A, class B, class Equal = __ww::equals>
A find_end(A first, A last, B pattern, B pattern_last, Equal equal = Equal()) {
    A found = last;
    if (pattern == pattern_last) return last;
    for (; (first = std::search(first, last, pattern, pattern_last, equal)) != last; ++first) found = first;
    return found;
}
template <class It, class Size, class T, class Equal = __ww::equals>
It search_n(It first, It last, Size n, const T &value, Equal equal = Equal()) {
    It start = first;
    for (Size run = 0; run < n;) {
        if (first == last) return last;
        bool matches = equal(*first, value);
        ++first;
        run = matches ? run + 1 : 0;
        if (!matches) start = first;
    }
    return start;
}

template <class It, class Less = __ww::less_than>
constexpr It min_element(It first, It last, Less less = Less()) {
    It best = first;
    if (first != last)
        while (++first != last)
            if (less(*first, *best)) best = first;
    return best;
}
template <class It, class Less = __ww::less_than>
constexpr It max_element(It first, It last, Less less = Less()) {
    It best = first;
    if (first != last)
        while (++first != last)
            if (less(*best, *first)) best = first;
    return best;
}
template <class It, class Less = __ww::less_than>
constexpr pair<It, It> minmax_element(It first, It last, Less less = Less()) {
    It lowest = first, highest = first;
    if (first != last) {
        while (++first != last) {
            if (less(*first, *lowest)) lowest = first;
            else if (!less(*first, *highest)) highest = first;
        }
    }
    return pair<It, It>(lowest, highest);
}

template <class T> constexpr T min(initializer_list<T> values) {
    return *std::min_element(values.begin(), values.end());
}
template <class T> constexpr T max(initializer_list<T> values) {
    return *std::max_element(values.begin(), values.end());
}
template <class T, class Less> constexpr T min(initializer_list<T> values, Less less) {
    return *std::min_element(values.begin(), values.end(), less);
}
template <class T, class Less> constexpr T max(initializer_list<T> values, Less less) {
    return *std::max_element(values.begin(), values.end(), less);
}
template <class T, class Less = __ww::less_than>
constexpr pair<const T &, const T &> minmax(const T &a, const T &b, Less less = Less()) {
    return less(b, a) ? pair<const T &, const T &>(b, a) : pair<const T &, const T &>(a, b);
}
template <class T, class Less = __ww::less_than>
constexpr pair<T, T> minmax(initializer_list<T> values, Less less = Less()) {
    auto ends = std::minmax_element(values.begin(), values.end(), less);
    return pair<T, T>(*ends.first, *ends.second);
}
template <class T, class Less = __ww::less_than>
constexpr const T &clamp(const T &value, const T &low, const T &high, Less less = Less()) {
    return less(value, low) ? low : less(high, value) ? high : value;
}

template <class It, class Test> It partition_point(It first, It last, Test test) {
    return std::lower_bound(first, last, 0, [&](auto &&element, int) { return test(element); });
}
template <class It, class T, class Less = __ww::less_than>
It upper_bound(It first, It last, const T &value, Less less = Less()) {
    for (ptrdiff_t n = std::distance(first, last); n > 0;) {
        It middle = std::next(first, n / 2);
        if (less(value, *middle)) {
            n /= 2;
        } else {
            first = ++middle;
            n -= n / 2 + 1;
        }
    }
    return first;
}
template <class It, class T, class Less = __ww::less_than>
pair<It, It> equal_range(It first, It last, const T &value, Less less = Less()) {
    first = std::lower_bound(first, last, value, less);
    return pair<It, It>(first, std::upper_bound(first, last, value, less));
}
template <class It, class T, class Less = __ww::less_than>
bool binary_search(It first, It last, const T &value, Less less = Less()) {
    first = std::lower_bound(first, last, value, less);
    return first != last && !less(value, *first);
}

template <class It, class Less = __ww::less_than> It is_sorted_until(It first, It last, Less less = Less()) {
    if (first == last) return last;
    for (It after = first; ++after != last; first = after)
        if (less(*after, *first)) return after;
    return last;
}
template <class It, class Less = __ww::less_than> bool is_sorted(It first, It last, Less less = Less()) {
    return std::is_sorted_until(__ww::unwrap(first), __ww::unwrap(last), less) == __ww::unwrap(last);
}
template <class It, class Test> bool is_partitioned(It first, It last, Test test) {
    return std::none_of(std::find_if_not(first, last, test), last, test);
}

template <class A, class B, class Equal = __ww::equals>
bool is_permutation(A first, A last, B other, Equal equal = Equal()) {
    B other_last = std::next(other, std::distance(first, last));
    for (A at = first; at != last; ++at) {
        auto same = [&](auto &&element) { return equal(*at, element); };
        if (std::count_if(first, last, same) != std::count_if(other, other_last, same)) return false;
    }
    return true;
}
template <class A, class B> bool is_permutation(A first, A last, B other, B other_last) {
    return std::distance(first, last) == std::distance(other, other_last) &&
           std::is_permutation(first, last, other);
}

// GCC's own helpers, which contest programmers use.
template <class T> constexpr T __gcd(T a, T b) { return b ? std::__gcd<T>(b, a % b) : a; }
constexpr int __lg(unsigned long n) { return n > 1 ? 1 + __lg(n / 2) : 0; }

} // namespace std
