// Groups of threads as values: a grid, a block, or some lanes of a warp.
#pragma once

namespace __ww {
[[ww::op("barrier.grid")]] __device__ void gridBarrier();
[[ww::op("special.lane")]] __device__ unsigned laneId();
extern "C" __device__ int __ww_is_cooperative();

inline __device__ unsigned lanesBelow() { return (1u << laneId()) - 1; }
inline __device__ unsigned blockThreads() { return blockDim.x * blockDim.y * blockDim.z; }
inline __device__ unsigned rankInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
inline __device__ unsigned long long gridBlocks() { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
inline __device__ unsigned long long blockRank() { return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }

// This lane's run of `size` lanes, where `size` is a power of two.
inline __device__ unsigned tileMask(unsigned size) { return 0xffffffffu >> (32 - size) << (laneId() & ~(size - 1)); }

// The lane of the member with that rank.
inline __device__ int laneOfRank(unsigned members, unsigned rank) {
    while (rank--) members &= members - 1;
    return __ffs(members) - 1;
}

// Turns one bit for each lane into one bit for each member.
inline __device__ unsigned packByRank(unsigned members, unsigned lanes) {
    unsigned packed = 0;
    for (unsigned bit = 1; members; members &= members - 1, bit <<= 1)
        if (lanes & members & -members) packed |= bit;
    return packed;
}

template <class T> __device__ T readLane(unsigned members, T value, int lane) {
    if constexpr (__is_class(T)) {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, &value, sizeof(T));
        for (unsigned &word : words) word = __shfl_sync(members, word, lane);
        memcpy(&value, words, sizeof(T));
        return value;
    } else {
        return (T)__shfl_sync(members, value, lane);
    }
}
} // namespace __ww

namespace cooperative_groups {
/// Any group of threads, for a function that should work with a block or a tile alike.
class thread_group {
  public:
    enum Scope { lanes, block, grid };
    __device__ thread_group(Scope scope, unsigned members = 0) : scope(scope), members(members) {}

    __device__ unsigned long long num_threads() const {
        return scope == lanes ? __popc(members) : scope == block ? __ww::blockThreads() : __ww::gridBlocks() * __ww::blockThreads();
    }
    __device__ unsigned long long size() const { return num_threads(); }
    __device__ unsigned long long thread_rank() const {
        if (scope == lanes) return __popc(members & __ww::lanesBelow());
        return (scope == grid ? __ww::blockRank() * __ww::blockThreads() : 0) + __ww::rankInBlock();
    }
    /// Waits until every thread of the group gets here.
    __device__ void sync() const {
        if (scope == lanes) __syncwarp(members);
        else if (scope == block) __syncthreads();
        else __ww::gridBarrier();
    }

    Scope scope;
    unsigned members;
};

/// All the threads of this block.
class thread_block : public thread_group {
  public:
    __device__ thread_block() : thread_group(block) {}
    /// The same as `__syncthreads()`.
    static __device__ void sync() { __syncthreads(); }
    static __device__ unsigned num_threads() { return __ww::blockThreads(); }
    static __device__ unsigned size() { return __ww::blockThreads(); }
    static __device__ unsigned thread_rank() { return __ww::rankInBlock(); }
    static __device__ dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    static __device__ dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    static __device__ dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    static __device__ dim3 group_dim() { return dim_threads(); }
};

/// All the threads of this launch.
class grid_group : public thread_group {
  public:
    __device__ grid_group() : thread_group(grid) {}
    /// Says whether the launch was cooperative, so that `sync` may be called.
    __device__ bool is_valid() const { return __ww::__ww_is_cooperative(); }
    /// Waits for every thread of the grid; the kernel fails unless `cudaLaunchCooperativeKernel` started it.
    __device__ void sync() const { __ww::gridBarrier(); }
    static __device__ unsigned long long num_threads() { return __ww::gridBlocks() * __ww::blockThreads(); }
    static __device__ unsigned long long size() { return num_threads(); }
    static __device__ unsigned long long thread_rank() { return __ww::blockRank() * __ww::blockThreads() + __ww::rankInBlock(); }
    static __device__ unsigned long long num_blocks() { return __ww::gridBlocks(); }
    static __device__ unsigned long long block_rank() { return __ww::blockRank(); }
    static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    static __device__ dim3 group_dim() { return dim_blocks(); }
    static __device__ dim3 block_index() { return thread_block::group_index(); }
    static __device__ dim3 dim_threads() { return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z); }
    static __device__ dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y, blockIdx.z * blockDim.z + threadIdx.z);
    }
};

/// Some lanes of one warp, ranked from 0 in lane order.
class coalesced_group : public thread_group {
  public:
    __device__ explicit coalesced_group(unsigned members, unsigned index = 0, unsigned siblings = 1)
        : thread_group(lanes, members), index(index), siblings(siblings) {}
    __device__ void sync() const { __syncwarp(members); }
    __device__ unsigned num_threads() const { return __popc(members); }
    __device__ unsigned size() const { return __popc(members); }
    __device__ unsigned thread_rank() const { return __popc(members & __ww::lanesBelow()); }
    __device__ unsigned meta_group_rank() const { return index; }
    __device__ unsigned meta_group_size() const { return siblings; }

    template <class T> __device__ T shfl(T value, unsigned rank) const {
        return __ww::readLane(members, value, __ww::laneOfRank(members, rank % size()));
    }
    template <class T> __device__ T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() - (thread_rank() >= delta ? delta : 0));
    }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + (thread_rank() + delta < size() ? delta : 0));
    }
    __device__ int any(int predicate) const { return __any_sync(members, predicate); }
    __device__ int all(int predicate) const { return __all_sync(members, predicate); }
    __device__ unsigned ballot(int predicate) const { return __ww::packByRank(members, __ballot_sync(members, predicate)); }
    template <class T> __device__ unsigned match_any(T value) const { return __ww::packByRank(members, __match_any_sync(members, value)); }
    template <class T> __device__ unsigned match_all(T value, int &same) const {
        return __ww::packByRank(members, __match_all_sync(members, value, &same));
    }

  private:
    unsigned index, siblings;
};

/// A run of `Size` neighbouring lanes, which can shuffle and vote among themselves.
template <unsigned Size, class Parent = void> class thread_block_tile : public coalesced_group {
    static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");
    static_assert(Size <= 32, "unsupported: tiles larger than a warp");

  public:
    __device__ thread_block_tile(unsigned index, unsigned siblings) : coalesced_group(__ww::tileMask(Size), index, siblings) {}
    template <class Other> __device__ thread_block_tile(const thread_block_tile<Size, Other> &tile) : coalesced_group(tile) {}
    static constexpr __host__ __device__ unsigned num_threads() { return Size; }
    static constexpr __host__ __device__ unsigned size() { return Size; }
    static __device__ unsigned thread_rank() { return __ww::laneId() % Size; }

    template <class T> __device__ T shfl(T value, int rank) const {
        return __ww::readLane(members, value, __ww::laneId() - thread_rank() + (unsigned)rank % Size);
    }
    template <class T> __device__ T shfl_up(T value, unsigned delta) const {
        if constexpr (__is_class(T)) return coalesced_group::shfl_up(value, delta);
        else return (T)__shfl_up_sync(members, value, delta, Size);
    }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const {
        if constexpr (__is_class(T)) return coalesced_group::shfl_down(value, delta);
        else return (T)__shfl_down_sync(members, value, delta, Size);
    }
    template <class T> __device__ T shfl_xor(T value, unsigned flip) const { return shfl(value, thread_rank() ^ flip); }
    __device__ unsigned ballot(int predicate) const { return __ballot_sync(members, predicate) >> (__ww::laneId() - thread_rank()); }
};

/// The group of all threads in this block.
inline __device__ thread_block this_thread_block() { return thread_block(); }
/// The group of all threads in this launch.
inline __device__ grid_group this_grid() { return grid_group(); }
/// The group of this thread alone.
inline __device__ thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }
/// The group of the lanes that happen to be running this instruction.
inline __device__ coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

/// Splits a group into tiles of a fixed size, and gives this thread's.
template <unsigned Size, class Parent> __device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size);
}
inline __device__ coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1))) __trap();
    const unsigned index = parent.thread_rank() / size, siblings = (parent.size() + size - 1) / size;
    if (parent.scope == thread_group::lanes) return coalesced_group(__match_any_sync(parent.members, index), index, siblings);
    const unsigned inWarp = __ww::blockThreads() - (__ww::rankInBlock() - __ww::laneId());
    return coalesced_group(__ww::tileMask(size) & (inWarp < 32 ? (1u << inWarp) - 1 : 0xffffffffu), index, siblings);
}
/// Splits a group so that lanes with the same label stay together.
template <class Label> __device__ coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
    const unsigned members = __match_any_sync(parent.members, label);
    const unsigned leaders = __ballot_sync(parent.members, !(members & __ww::lanesBelow()));
    return coalesced_group(members, __popc(leaders & ((members & -members) - 1)), __popc(leaders));
}
/// Splits a group in two by a condition.
inline __device__ coalesced_group binary_partition(const coalesced_group &parent, bool side) {
    const unsigned chosen = __ballot_sync(parent.members, side);
    if (chosen == 0 || chosen == parent.members) return coalesced_group(parent.members);
    return coalesced_group(side ? chosen : parent.members & ~chosen, side, 2);
}

/// Waits until every thread of the group gets here.
template <class Group> __device__ void sync(const Group &group) { group.sync(); }
template <class Group> __device__ void synchronize(const Group &group) { group.sync(); }
template <class Group> __device__ auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __device__ auto group_size(const Group &group) { return group.size(); }
/// Calls a function in just one thread of the group.
template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}
/// Calls a function in just one thread of the group, and gives every thread its result.
template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments) {
    decltype(function(static_cast<Arguments &&>(arguments)...)) result{};
    if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

[[ww::unsupported("thread block clusters")]] typedef int cluster_group;
[[ww::unsupported("thread block clusters")]] __device__ int this_cluster();
} // namespace cooperative_groups
