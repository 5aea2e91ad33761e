#pragma once
#include <stddef.h>

namespace std {
struct nothrow_t {
    explicit nothrow_t() = default;
};
inline constexpr nothrow_t nothrow{};
enum class align_val_t : size_t {};
} // namespace std

[[ww::native("__ww_new")]] __host__ __device__ void *operator new(size_t bytes);
[[ww::native("__ww_new_array")]] __host__ __device__ void *operator new[](size_t bytes);
[[ww::native("__ww_new_nothrow")]] __host__ __device__ void *operator new(size_t bytes, const std::nothrow_t &) noexcept;
[[ww::native("__ww_new_array_nothrow")]] __host__ __device__ void *operator new[](size_t bytes, const std::nothrow_t &) noexcept;
[[ww::native("__ww_new_aligned")]] __host__ __device__ void *operator new(size_t bytes, std::align_val_t);
[[ww::native("__ww_new_array_aligned")]] __host__ __device__ void *operator new[](size_t bytes, std::align_val_t);

[[ww::native("__ww_delete")]] __host__ __device__ void operator delete(void *pointer) noexcept;
[[ww::native("__ww_delete_array")]] __host__ __device__ void operator delete[](void *pointer) noexcept;
[[ww::native("__ww_delete")]] __host__ __device__ void operator delete(void *pointer, size_t) noexcept;
[[ww::native("__ww_delete_array")]] __host__ __device__ void operator delete[](void *pointer, size_t) noexcept;
[[ww::native("__ww_delete")]] __host__ __device__ void operator delete(void *pointer, std::align_val_t) noexcept;
[[ww::native("__ww_delete_array")]] __host__ __device__ void operator delete[](void *pointer, std::align_val_t) noexcept;

__host__ __device__ inline void *operator new(size_t, void *place) noexcept { return place; }
__host__ __device__ inline void *operator new[](size_t, void *place) noexcept { return place; }
__host__ __device__ inline void operator delete(void *, void *) noexcept {}
__host__ __device__ inline void operator delete[](void *, void *) noexcept {}
