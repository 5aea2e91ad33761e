// Binary heaps. Equal elements end up where they do on Linux, which a priority queue's output shows.
#pragma once
#include <ww/std/algorithm-base.h>

namespace __ww {

template <class It, class T, class Less>
void sift_up(It heap, ptrdiff_t hole, ptrdiff_t top, T &value, Less &less) {
    for (; hole > top && less(heap[(hole - 1) / 2], value); hole = (hole - 1) / 2)
        heap[hole] = std::move(heap[(hole - 1) / 2]);
    heap[hole] = std::move(value);
}

// Bottom-up: the hole sinks to a leaf along the larger children, then the value rises from there.
template <class It, class T, class Less>
void sift_down(It heap, ptrdiff_t top, ptrdiff_t size, T &value, Less &less) {
    ptrdiff_t hole = top;
    for (ptrdiff_t child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
        if (child + 1 < size && !less(heap[child + 1], heap[child])) child++;
        heap[hole] = std::move(heap[child]);
        hole = child;
    }
    __ww::sift_up(heap, hole, top, value, less);
}

// Swaps the top of the heap with an element outside it.
template <class It, class Less> void replace_top(It heap, ptrdiff_t size, It outside, Less &less) {
    value_of<It> value = std::move(*outside);
    *outside = std::move(*heap);
    __ww::sift_down(heap, 0, size, value, less);
}

} // namespace __ww

namespace std {

template <class It, class Less = __ww::less_than> void push_heap(It first, It last, Less less = Less()) {
    __ww::value_of<It> value = std::move(last[-1]);
    __ww::sift_up(__ww::unwrap(first), last - first - 1, 0, value, less);
}
template <class It, class Less = __ww::less_than> void pop_heap(It first, It last, Less less = Less()) {
    ptrdiff_t rest = last - first - 1;
    if (rest > 0) __ww::replace_top(__ww::unwrap(first), rest, __ww::unwrap(first) + rest, less);
}
template <class It, class Less = __ww::less_than> void make_heap(It first, It last, Less less = Less()) {
    ptrdiff_t size = last - first;
    for (ptrdiff_t parent = size / 2 - 1; parent >= 0; parent--) {
        __ww::value_of<It> value = std::move(first[parent]);
        __ww::sift_down(__ww::unwrap(first), parent, size, value, less);
    }
}
template <class It, class Less = __ww::less_than> void sort_heap(It first, It last, Less less = Less()) {
    for (ptrdiff_t rest = last - first - 1; rest > 0; rest--)
        __ww::replace_top(__ww::unwrap(first), rest, __ww::unwrap(first) + rest, less);
}
template <class It, class Less = __ww::less_than> It is_heap_until(It first, It last, Less less = Less()) {
    for (ptrdiff_t child = 1; child < last - first; child++)
        if (less(first[(child - 1) / 2], first[child])) return first + child;
    return last;
}
template <class It, class Less = __ww::less_than> bool is_heap(It first, It last, Less less = Less()) {
    return std::is_heap_until(first, last, less) == last;
}

} // namespace std
