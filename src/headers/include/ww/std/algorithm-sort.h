// Sorting and selection. The pivots and thresholds decide the order of equal elements, so they are
// those of Linux: median of three, insertion sort up to 16, heap sort after 2 log n levels.
#pragma once
#include <ww/std/algorithm-heap.h>
#include <ww/std/algorithm-modify.h>
#include <ww/std/allocator.h>

namespace __ww {

template <class It, class Less> void insertion_sort(It first, It last, Less &less) {
    if (first == last) return;
    for (It at = first + 1; at != last; ++at) {
        bool smallest = less(*at, *first);
        value_of<It> value = std::move(*at);
        It hole = at;
        for (; smallest ? hole != first : bool(less(value, hole[-1])); --hole) *hole = std::move(hole[-1]);
        *hole = std::move(value);
    }
}

// Inserts each element among those before it, where a smaller or equal one is known to stop the search.
template <class It, class Less> void insert_each(It first, It last, Less &less) {
    for (; first != last; ++first) {
        value_of<It> value = std::move(*first);
        It hole = first;
        for (; less(value, hole[-1]); --hole) *hole = std::move(hole[-1]);
        *hole = std::move(value);
    }
}

template <class It, class Less> It median_of(It a, It b, It c, Less &less) {
    if (less(*a, *b)) return less(*b, *c) ? b : less(*a, *c) ? c : a;
    return less(*a, *c) ? a : less(*b, *c) ? c : b;
}

// Hoare's partition, around a pivot that stays at the front.
template <class It, class Less> It split(It pivot, It last, Less &less) {
    std::iter_swap(pivot, __ww::median_of(pivot + 1, pivot + (last - pivot) / 2, last - 1, less));
    for (It low = pivot + 1, high = last;; ++low) {
        while (less(*low, *pivot)) ++low;
        do --high;
        while (less(*pivot, *high));
        if (!(low < high)) return low;
        std::iter_swap(low, high);
    }
}

inline int depth_limit(ptrdiff_t n) {
    int depth = 0;
    for (; n > 1; n /= 2) depth += 2;
    return depth;
}

// Leaves the smallest elements of the range as a heap in [first, middle).
template <class It, class Less> void select_into_heap(It first, It middle, It last, Less &less) {
    std::make_heap(first, middle, less);
    for (It at = middle; at < last; ++at)
        if (less(*at, *first)) __ww::replace_top(first, middle - first, at, less);
}

template <class It, class Less> void sort_coarsely(It first, It last, int depth, Less &less) {
    while (last - first > 16) {
        if (depth-- == 0) {
            std::make_heap(first, last, less);
            std::sort_heap(first, last, less);
            return;
        }
        It cut = __ww::split(first, last, less);
        __ww::sort_coarsely(cut, last, depth, less);
        last = cut;
    }
}

// Merges two sorted neighbours, using raw storage for the left one.
template <class It, class T, class Less>
void merge_through(It first, It middle, It last, T *spare, Less &less) {
    T *left = spare, *left_last = spare;
    for (It at = first; at != middle; ++at) ::new (static_cast<void *>(left_last++)) T(std::move(*at));
    for (; left != left_last; ++first) {
        if (middle != last && less(*middle, *left)) {
            *first = std::move(*middle);
            ++middle;
        } else {
            *first = std::move(*left++);
        }
    }
    std::destroy(spare, left_last);
}

template <class It, class T, class Less> void merge_sort(It first, It last, T *spare, Less &less) {
    if (last - first <= 7) return __ww::insertion_sort(first, last, less);
    It middle = first + (last - first) / 2;
    __ww::merge_sort(first, middle, spare, less);
    __ww::merge_sort(middle, last, spare, less);
    __ww::merge_through(first, middle, last, spare, less);
}

template <class T> struct spare_storage {
    T *items;
    explicit spare_storage(size_t n) : items(std::allocator<T>().allocate(n)) {}
    ~spare_storage() { std::allocator<T>().deallocate(items, 0); }
};

} // namespace __ww

namespace std {

template <class It, class Less = __ww::less_than> void sort(It first, It last, Less less = Less()) {
    ptrdiff_t n = last - first, guarded = n < 16 ? n : 16;
    auto start = __ww::unwrap(first);
    __ww::sort_coarsely(start, start + n, __ww::depth_limit(n), less);
    __ww::insertion_sort(start, start + guarded, less);
    __ww::insert_each(start + guarded, start + n, less);
}

template <class It, class Less = __ww::less_than> void stable_sort(It first, It last, Less less = Less()) {
    __ww::spare_storage<__ww::value_of<It>> spare((last - first) / 2 + 1);
    __ww::merge_sort(__ww::unwrap(first), __ww::unwrap(last), spare.items, less);
}

template <class It, class Less = __ww::less_than>
void inplace_merge(It first, It middle, It last, Less less = Less()) {
    __ww::spare_storage<__ww::value_of<It>> spare(std::distance(first, middle) + 1);
    __ww::merge_through(first, middle, last, spare.items, less);
}

template <class It, class Less = __ww::less_than>
void partial_sort(It first, It middle, It last, Less less = Less()) {
    __ww::select_into_heap(__ww::unwrap(first), __ww::unwrap(middle), __ww::unwrap(last), less);
    std::sort_heap(first, middle, less);
}

template <class In, class Out, class Less = __ww::less_than>
Out partial_sort_copy(In first, In last, Out out, Out out_last, Less less = Less()) {
    if (out == out_last) return out;
    Out filled = out;
    for (; first != last && filled != out_last; ++first, ++filled) *filled = *first;
    std::make_heap(out, filled, less);
    for (; first != last; ++first) {
        if (!less(*first, *out)) continue;
        __ww::value_of<Out> value = *first;
        __ww::sift_down(out, 0, filled - out, value, less);
    }
    std::sort_heap(out, filled, less);
    return filled;
}

template <class It, class Less = __ww::less_than>
void nth_element(It first, It nth, It last, Less less = Less()) {
    auto low = __ww::unwrap(first), wanted = __ww::unwrap(nth), high = __ww::unwrap(last);
    if (wanted == high) return;
    for (int depth = __ww::depth_limit(high - low); high - low > 3; depth--) {
        if (depth == 0) {
            __ww::select_into_heap(low, wanted + 1, high, less);
            return std::iter_swap(low, wanted);
        }
        auto cut = __ww::split(low, high, less);
        (cut <= wanted ? low : high) = cut;
    }
    __ww::insertion_sort(low, high, less);
}

template <class It, class Less = __ww::less_than>
bool next_permutation(It first, It last, Less less = Less()) {
    if (first == last) return false;
    It tail = std::prev(last);
    while (tail != first && !less(*std::prev(tail), *tail)) --tail;
    if (tail != first) {
        It pivot = std::prev(tail), successor = last;
        while (!less(*pivot, *--successor)) {
        }
        swap(*pivot, *successor);
    }
    std::reverse(tail, last);
    return tail != first;
}
template <class It, class Less = __ww::less_than>
bool prev_permutation(It first, It last, Less less = Less()) {
    return std::next_permutation(first, last, [&](auto &&a, auto &&b) { return less(b, a); });
}

} // namespace std
