// Where an algorithm runs: as its execution policy says, or else where its iterators' data lives.
#pragma once
#include <thrust/version.h>
#include <ww/std/iterator-base.h>

namespace thrust {

// A parallel policy launches kernels. Inside a kernel, every policy runs in the calling thread.
template <bool Parallel> struct execution_policy {
    cudaStream_t stream;
    bool waits;

    __host__ __device__ constexpr execution_policy on(cudaStream_t other) const { return {other, waits}; }
};

/// Runs an algorithm on the CPU.
inline constexpr execution_policy<false> host = {nullptr, true};
/// Runs an algorithm in the calling thread, on the host or inside a kernel.
inline constexpr execution_policy<false> seq = {nullptr, true};
/// Runs an algorithm on the GPU. Raw pointers are then taken to be device pointers.
inline constexpr execution_policy<true> device = {nullptr, true};

namespace cuda {
/// Runs an algorithm on the GPU; `par.on(stream)` chooses the stream.
inline constexpr execution_policy<true> par = {nullptr, true};
/// Like `par`, but returns without waiting for the GPU where it can.
inline constexpr execution_policy<true> par_nosync = {nullptr, false};
} // namespace cuda

} // namespace thrust

namespace __ww {

[[ww::op("onDevice")]] __host__ __device__ bool on_device();

// Bits, so that the systems of several iterators combine with `|`.
constexpr int any_system = 0, host_system = 1, device_system = 2;

// Anything that is not an iterator, such as a value or a functor, suits either side.
template <class T, class = void> constexpr int plain_system = any_system;
template <class It>
constexpr int plain_system<It, std::void_t<category_of<It>>> =
    std::is_function_v<std::remove_pointer_t<It>> ? any_system : host_system;
template <class T, class = void> constexpr int system_of = plain_system<T>;
template <class It> constexpr int system_of<It, std::void_t<decltype(It::__ww_system)>> = It::__ww_system;

template <class... Args> __host__ __device__ constexpr auto policy_for() {
    constexpr int systems = (system_of<Args> | ...);
    static_assert(
        systems != (host_system | device_system),
        "this Thrust algorithm was given both host and device iterators (a raw pointer counts as host)");
    return thrust::execution_policy<systems != host_system>{nullptr, true};
}

template <class T> constexpr bool is_policy = false;
template <bool Parallel> constexpr bool is_policy<thrust::execution_policy<Parallel>> = true;

} // namespace __ww

// Adds the overload of an algorithm that works out its policy from its iterators.
#define __WW_POLICY_OPTIONAL(name) \
    template <class First, class... Rest, std::enable_if_t<!__ww::is_policy<First>, int> = 0> \
    __host__ __device__ auto name(First first, Rest... rest) { \
        return thrust::name(__ww::policy_for<First, Rest...>(), first, rest...); \
    }
