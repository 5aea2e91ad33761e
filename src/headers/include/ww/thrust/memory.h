// Device memory as Thrust uses it: allocations and copies that throw when they fail.
#pragma once
#include <thrust/system_error.h>
#include <ww/thrust/policy.h>

namespace __ww {

class device_bad_alloc : public std::bad_alloc {
  public:
    const char *what() const noexcept override {
        return "std::bad_alloc: cudaErrorMemoryAllocation: out of memory";
    }
};

inline void throw_on_error(cudaError_t error, const char *doing) {
    if (error == cudaSuccess) return;
    cudaGetLastError();
    if (error == cudaErrorMemoryAllocation) throw device_bad_alloc();
    throw thrust::system_error(error, thrust::cuda_category(), doing);
}

template <class T> T *allocate_on_device(size_t n) {
    T *items = nullptr;
    if (n) throw_on_error(cudaMalloc(&items, n * sizeof(T)), "allocation failed");
    return items;
}

inline void transfer(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                     cudaStream_t stream = nullptr) {
    if (bytes == 0) return;
    throw_on_error(cudaMemcpyAsync(to, from, bytes, kind, stream), "copy failed");
    throw_on_error(cudaStreamSynchronize(stream), "copy failed");
}

// Room for a value that has no default constructor, or that a copy from the device will fill.
template <class T> union slot {
    T value;
    __host__ __device__ slot() {}
    __host__ __device__ ~slot() {}
};

template <class T> __host__ __device__ T fetch(const T *from, cudaStream_t stream = nullptr) {
    if (on_device()) {
        return *from;
    } else {
        slot<T> copy;
        transfer(&copy.value, from, sizeof(T), cudaMemcpyDeviceToHost, stream);
        return copy.value;
    }
}

// An algorithm's temporary array, on the side where the algorithm runs.
template <class T, bool Parallel> struct scratch {
    T *items;
    cudaStream_t stream;

    __host__ __device__ scratch(thrust::execution_policy<Parallel> policy, size_t n) : stream(policy.stream) {
        if constexpr (Parallel) {
            if (on_device()) items = static_cast<T *>(::malloc(n * sizeof(T)));
            else items = allocate_on_device<T>(n);
        } else if constexpr (__is_trivially_copyable(T)) {
            items = static_cast<T *>(::malloc(n * sizeof(T)));
        } else {
            items = new T[n];
        }
    }
    scratch(const scratch &) = delete;
    __host__ __device__ ~scratch() {
        if constexpr (Parallel) {
            if (on_device()) ::free(items);
            else cudaFree(items);
        } else if constexpr (__is_trivially_copyable(T)) {
            ::free(items);
        } else {
            delete[] items;
        }
    }
    __host__ __device__ T read(size_t i) const {
        if constexpr (Parallel) return fetch(items + i, stream);
        else return items[i];
    }
};

} // namespace __ww
