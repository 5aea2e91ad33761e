// The group's threads share out the copy and make it at once, so waiting for it is only a barrier.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {
/// Starts a copy that the whole group makes together; `wait` says when it is done.
template <class Group, class T> __device__ void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
    for (size_t i = group.thread_rank(); i < bytes / sizeof(T); i += group.size()) to[i] = from[i];
    if (group.thread_rank() == 0) memcpy(to + bytes / sizeof(T), from + bytes / sizeof(T), bytes % sizeof(T));
}
template <class Group, class T> __device__ void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count) {
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

/// Waits until the group's copies are done.
template <class Group> __device__ void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __device__ void wait_prior(const Group &group) { group.sync(); }
} // namespace cooperative_groups
