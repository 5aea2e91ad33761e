// Sorting, by a stable merge sort. Thrust's own sorts keep equal keys in order too.
#pragma once
#include <ww/thrust/copy.h>
#include <ww/thrust/reduce.h>

namespace __ww {

template <class Items, class Less>
__host__ __device__ void sort_by_insertion(Items items, ptrdiff_t first, ptrdiff_t last, Less &less) {
    for (ptrdiff_t i = first + 1; i < last; i++) {
        value_of<Items> value = items[i];
        ptrdiff_t hole = i;
        for (; hole > first && less(value, items[hole - 1]); hole--) items[hole] = items[hole - 1];
        items[hole] = value;
    }
}

// Writes out[from, to) of the merge of two neighbouring sorted runs of `width` elements. A binary search
// finds where in the runs that part starts, so that many threads can share one merge.
template <class T, class Less>
__host__ __device__ void merge_part(T *in, T *out, int n, int width, int from, int to, Less &less) {
    const int start = from - from % (2 * width), middle = start + width < n ? start + width : n,
              stop = middle + width < n ? middle + width : n;
    int a = from - (stop - middle) > start ? from - (stop - middle) : start;
    for (int high = from < middle ? from : middle; a < high;) {
        int probe = (a + high) / 2;
        if (less(in[middle + from - probe - 1], in[probe])) high = probe;
        else a = probe + 1;
    }
    for (int i = from, b = middle + from - a; i < to; i++) {
        bool takes_b = a == middle || (b < stop && less(in[b], in[a]));
        out[i] = in[takes_b ? b : a];
        a += !takes_b;
        b += takes_b;
    }
}

// Sorts an array, and returns whichever of it and the spare one holds the result.
template <bool P, class T, class Less>
__host__ __device__ T *sort_array(policy<P> on, T *in, T *out, int n, Less less) {
    constexpr int run = 8;
    __ww::for_index(on, (n + run - 1) / run, [=](int i) mutable {
        __ww::sort_by_insertion(in, i * run, i * run + run < n ? i * run + run : n, less);
    });
    for (int width = run; width < n; width *= 2) {
        const int part = P && width > 32 ? 64 : 2 * width;
        __ww::for_index(on, (n + part - 1) / part, [=](int i) mutable {
            __ww::merge_part(in, out, n, width, i * part, i * part + part < n ? i * part + part : n, less);
        });
        thrust::swap(in, out);
    }
    return in;
}

template <class Key, class Value> struct keyed {
    Key key;
    Value value;
};

} // namespace __ww

namespace thrust {

template <bool P, class It, class Less = less<>>
__host__ __device__ void stable_sort(execution_policy<P> on, It first, It last, Less less = Less()) {
    const ptrdiff_t n = last - first;
    if constexpr (!P) {
        if (n <= 32) return __ww::sort_by_insertion(__ww::raw(first), 0, n, less);
    }
    __ww::snapshot<__ww::value_of<It>, P> input(on, first, n);
    __ww::scratch<__ww::value_of<It>, P> spare(on, n);
    __ww::copy_elements(on, __ww::sort_array(on, input.items, spare.items, n, less), n, first);
}
/// Sorts a range, by default in ascending order.
template <bool P, class It, class Less = less<>>
__host__ __device__ void sort(execution_policy<P> on, It first, It last, Less less = Less()) {
    thrust::stable_sort(on, first, last, less);
}

template <bool P, class Keys, class Values, class Less = less<>>
__host__ __device__ void stable_sort_by_key(execution_policy<P> on, Keys first, Keys last,
                                            Values values_first, Less less = Less()) {
    using Entry = __ww::keyed<__ww::value_of<Keys>, __ww::value_of<Values>>;
    const ptrdiff_t n = last - first;
    __ww::scratch<Entry, P> both(on, 2 * n);
    Entry *entries = both.items;
    auto keys = __ww::raw(first);
    auto values = __ww::raw(values_first);
    __ww::for_index(on, n, [=](ptrdiff_t i) {
        entries[i].key = keys[i];
        entries[i].value = values[i];
    });
    entries = __ww::sort_array(on, entries, entries + n, n,
                               [less](Entry &a, Entry &b) mutable { return less(a.key, b.key); });
    __ww::for_index(on, n, [=](ptrdiff_t i) {
        keys[i] = entries[i].key;
        values[i] = entries[i].value;
    });
}
/// Sorts keys, and moves each value with its key.
template <bool P, class Keys, class Values, class Less = less<>>
__host__ __device__ void sort_by_key(execution_policy<P> on, Keys first, Keys last, Values values,
                                     Less less = Less()) {
    thrust::stable_sort_by_key(on, first, last, values, less);
}

__WW_POLICY_OPTIONAL(sort)
__WW_POLICY_OPTIONAL(stable_sort)
__WW_POLICY_OPTIONAL(sort_by_key)
__WW_POLICY_OPTIONAL(stable_sort_by_key)

} // namespace thrust
