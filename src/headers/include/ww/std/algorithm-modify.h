// Algorithms that write or rearrange a range without comparing for order.
#pragma once
#include <ww/std/algorithm-search.h>

namespace std {

template <class In, class Size, class Out> Out copy_n(In first, Size n, Out out) {
    if constexpr (__ww::is_random_access<In>) {
        return n > 0 ? std::copy(first, first + n, out) : out;
    } else {
        // Stepping past the last element would make a stream iterator read one value too many.
        while (n > 0) {
            *out = *first;
            ++out;
            if (--n > 0) ++first;
        }
        return out;
    }
}
template <class In, class Out, class Test> Out copy_if(In first, In last, Out out, Test test) {
    for (; first != last; ++first)
        if (test(*first)) {
            *out = *first;
            ++out;
        }
    return out;
}

template <class In, class Out, class F> Out transform(In first, In last, Out out, F f) {
    for (auto at = __ww::unwrap(first), stop = __ww::unwrap(last); at != stop; ++at, ++out) *out = f(*at);
    return out;
}
template <class A, class B, class Out, class F> Out transform(A first, A last, B other, Out out, F f) {
    auto b = __ww::unwrap(other);
    for (auto a = __ww::unwrap(first), stop = __ww::unwrap(last); a != stop; ++a, ++b, ++out)
        *out = f(*a, *b);
    return out;
}
template <class It, class F> void generate(It first, It last, F f) {
    for (auto at = __ww::unwrap(first), stop = __ww::unwrap(last); at != stop; ++at) *at = f();
}
template <class It, class Size, class F> It generate_n(It first, Size n, F f) {
    for (ptrdiff_t left = n; left > 0; left--, ++first) *first = f();
    return first;
}

template <class It, class Test, class T> void replace_if(It first, It last, Test test, const T &value) {
    for (; first != last; ++first)
        if (test(*first)) *first = value;
}
template <class It, class T> void replace(It first, It last, const T &old, const T &value) {
    for (; first != last; ++first)
        if (*first == old) *first = value;
}
template <class In, class Out, class Test, class T>
Out replace_copy_if(In first, In last, Out out, Test test, const T &value) {
    for (; first != last; ++first, ++out) {
        if (test(*first)) *out = value;
        else *out = *first;
    }
    return out;
}
template <class In, class Out, class T>
Out replace_copy(In first, In last, Out out, const T &old, const T &value) {
    return std::replace_copy_if(first, last, out, [&](auto &&element) { return element == old; }, value);
}

template <class It, class Test> It remove_if(It first, It last, Test test) {
    while (first != last && !test(*first)) ++first;
    if (first == last) return last;
    for (It at = first; ++at != last;)
        if (!test(*at)) {
            *first = std::move(*at);
            ++first;
        }
    return first;
}
template <class It, class T> It remove(It first, It last, const T &value) {
    return std::remove_if(first, last, [&](auto &&element) { return element == value; });
}
template <class In, class Out, class Test> Out remove_copy_if(In first, In last, Out out, Test test) {
    return std::copy_if(first, last, out, [&](auto &&element) { return !test(element); });
}
template <class In, class Out, class T> Out remove_copy(In first, In last, Out out, const T &value) {
    return std::copy_if(first, last, out, [&](auto &&element) { return !(element == value); });
}

template <class It, class Equal = __ww::equals> It unique(It first, It last, Equal equal = Equal()) {
    first = std::adjacent_find(first, last, equal);
    if (first == last) return last;
    for (It at = std::next(first); ++at != last;)
        if (!equal(*first, *at)) *++first = std::move(*at);
    return ++first;
}
template <class In, class Out, class Equal = __ww::equals>
Out unique_copy(In first, In last, Out out, Equal equal = Equal()) {
    while (first != last) {
        __ww::value_of<In> kept = *first;
        *out = kept;
        ++out;
        while (++first != last && equal(kept, *first)) {
        }
    }
    return out;
}

template <class It> void reverse(It first, It last) {
    for (auto low = __ww::unwrap(first), high = __ww::unwrap(last); low != high && low != --high; ++low)
        swap(*low, *high);
}
template <class In, class Out> Out reverse_copy(In first, In last, Out out) {
    for (; first != last; ++out) *out = *--last;
    return out;
}
template <class It> It rotate(It first, It middle, It last) {
    It result = std::next(first, std::distance(middle, last));
    if (middle == last) return result;
    for (It from = middle; first != from;) {
        swap(*first, *from);
        ++first;
        if (++from == last) from = middle;
        else if (first == middle) middle = from;
    }
    return result;
}
template <class In, class Out> Out rotate_copy(In first, In middle, In last, Out out) {
    return std::copy(first, middle, std::copy(middle, last, out));
}

template <class It, class Test> It partition(It first, It last, Test test) {
    if constexpr (__ww::is_bidirectional<It>) {
        for (;; ++first) {
            while (first != last && test(*first)) ++first;
            do {
                if (first == last || first == --last) return first;
            } while (!test(*last));
            swap(*first, *last);
        }
    } else {
        first = std::find_if_not(first, last, test);
        if (first == last) return last;
        for (It at = first; ++at != last;)
            if (test(*at)) {
                swap(*first, *at);
                ++first;
            }
        return first;
    }
}
template <class It, class Test> It stable_partition(It first, It last, Test test) {
    ptrdiff_t n = std::distance(first, last);
    if (n <= 1) return n == 1 && test(*first) ? last : first;
    It middle = std::next(first, n / 2);
    It left = std::stable_partition<It, Test &>(first, middle, test);
    return std::rotate(left, middle, std::stable_partition<It, Test &>(middle, last, test));
}
template <class In, class Yes, class No, class Test>
pair<Yes, No> partition_copy(In first, In last, Yes yes, No no, Test test) {
    for (; first != last; ++first) {
        if (test(*first)) *yes++ = *first;
        else *no++ = *first;
    }
    return pair<Yes, No>(yes, no);
}

} // namespace std
