// Reductions and scans across the lanes of a tile or a coalesced group.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {
template <class T> struct plus {
    __device__ T operator()(T left, T right) const { return left + right; }
};
// These two choose a value; they do not compare.
template <class T> struct less {
    __device__ T operator()(T left, T right) const { return right < left ? right : left; }
};
template <class T> struct greater {
    __device__ T operator()(T left, T right) const { return left < right ? right : left; }
};
template <class T> struct bit_and {
    __device__ T operator()(T left, T right) const { return left & right; }
};
template <class T> struct bit_or {
    __device__ T operator()(T left, T right) const { return left | right; }
};
template <class T> struct bit_xor {
    __device__ T operator()(T left, T right) const { return left ^ right; }
};

/// Gives each thread the combination of its own value and those of all lower ranks.
template <class Group, class T, class Combine> __device__ T inclusive_scan(const Group &group, T value, Combine combine) {
    for (unsigned reach = 1; reach < group.size(); reach *= 2) {
        const T below = group.shfl_up(value, reach);
        if (group.thread_rank() >= reach) value = combine(value, below);
    }
    return value;
}
template <class Group, class T> __device__ T inclusive_scan(const Group &group, T value) { return inclusive_scan(group, value, plus<T>()); }

/// Gives each thread the combination of the values of all lower ranks.
template <class Group, class T, class Combine> __device__ T exclusive_scan(const Group &group, T value, Combine combine) {
    const T below = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : below;
}
template <class Group, class T> __device__ T exclusive_scan(const Group &group, T value) { return exclusive_scan(group, value, plus<T>()); }

/// Gives every thread of the group the combination of all their values.
template <unsigned Size, class Parent, class T, class Combine>
__device__ T reduce(const thread_block_tile<Size, Parent> &tile, T value, Combine combine) {
    for (unsigned flip = Size / 2; flip > 0; flip /= 2) value = combine(value, tile.shfl_xor(value, flip));
    return value;
}
template <class T, class Combine> __device__ T reduce(const coalesced_group &group, T value, Combine combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}
} // namespace cooperative_groups
