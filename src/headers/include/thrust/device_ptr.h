#pragma once
#include <ww/thrust/memory.h>

namespace thrust {

template <class T> class device_ptr;

/// Stands for a value in device memory. On the host, each read or write is a copy of its own, and slow.
template <class T> class device_reference {
    T *target;

  public:
    using value_type = std::remove_cv_t<T>;

    __host__ __device__ explicit device_reference(device_ptr<T> pointer) : target(pointer.get()) {}
    device_reference(const device_reference &) = default;
    template <class U, std::enable_if_t<__is_same(const U, T), int> = 0>
    __host__ __device__ device_reference(const device_reference<U> &other) : target((&other).get()) {}

    __host__ __device__ device_ptr<T> operator&() const { return device_ptr<T>(target); }
    __host__ __device__ operator value_type() const { return __ww::fetch(target); }
    __host__ __device__ const device_reference &operator=(const value_type &value) const {
        if (__ww::on_device()) *target = value;
        else __ww::transfer(target, __builtin_addressof(value), sizeof(T), cudaMemcpyHostToDevice);
        return *this;
    }
    __host__ __device__ const device_reference &operator=(const device_reference &other) const {
        if (__ww::on_device()) *target = *other.target;
        else if (target != other.target)
            __ww::transfer(target, other.target, sizeof(T), cudaMemcpyDeviceToDevice);
        return *this;
    }
    template <class U>
    __host__ __device__ const device_reference &operator=(const device_reference<U> &other) const {
        return *this = value_type(__ww::fetch((&other).get()));
    }

#define __WW_UPDATE(assign) \
    __host__ __device__ const device_reference &operator assign(const value_type &operand) const { \
        value_type value = *this; \
        value assign operand; \
        return *this = value; \
    }
    __WW_UPDATE(+=)
    __WW_UPDATE(-=)
    __WW_UPDATE(*=)
    __WW_UPDATE(/=)
    __WW_UPDATE(%=)
    __WW_UPDATE(&=)
    __WW_UPDATE(|=)
    __WW_UPDATE(^=)
    __WW_UPDATE(<<=)
    __WW_UPDATE(>>=)
#undef __WW_UPDATE

    __host__ __device__ const device_reference &operator++() const { return *this += 1; }
    __host__ __device__ const device_reference &operator--() const { return *this -= 1; }
    __host__ __device__ value_type operator++(int) const {
        value_type old = *this;
        *this = value_type(old + 1);
        return old;
    }
    __host__ __device__ value_type operator--(int) const {
        value_type old = *this;
        *this = value_type(old - 1);
        return old;
    }
};

template <class T> __host__ __device__ void swap(device_reference<T> a, device_reference<T> b) {
    T held = a;
    a = b;
    b = held;
}
template <class C, class T>
std::basic_ostream<C> &operator<<(std::basic_ostream<C> &stream, const device_reference<T> &value) {
    return stream << __ww::fetch((&value).get());
}

/// A pointer that tells Thrust that its data is in device memory.
template <class T> class device_ptr {
    T *target;

  public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::remove_cv_t<T>;
    using element_type = T;
    using difference_type = ptrdiff_t;
    using pointer = device_ptr;
    using reference = device_reference<T>;
    static constexpr int __ww_system = __ww::device_system;

    __host__ __device__ device_ptr() : target(nullptr) {}
    __host__ __device__ device_ptr(std::nullptr_t) : target(nullptr) {}
    template <class U> __host__ __device__ explicit device_ptr(U *raw) : target(static_cast<T *>(raw)) {}
    template <class U, std::enable_if_t<std::is_convertible_v<U *, T *> || std::is_void_v<U>, int> = 0>
    __host__ __device__ device_ptr(const device_ptr<U> &other) : target(static_cast<T *>(other.get())) {}

    __host__ __device__ T *get() const { return target; }
    __host__ __device__ T *__ww_raw() const { return target; }
    __host__ __device__ device_ptr base() const { return *this; }
    __host__ __device__ explicit operator bool() const { return target != nullptr; }
    __host__ __device__ reference operator*() const { return reference(*this); }
    __host__ __device__ T *operator->() const { return target; }
    __host__ __device__ reference operator[](ptrdiff_t n) const { return reference(device_ptr(target + n)); }
    __host__ __device__ device_ptr &operator++() {
        ++target;
        return *this;
    }
    __host__ __device__ device_ptr &operator--() {
        --target;
        return *this;
    }
    __host__ __device__ device_ptr operator++(int) { return device_ptr(target++); }
    __host__ __device__ device_ptr operator--(int) { return device_ptr(target--); }
    __host__ __device__ device_ptr &operator+=(ptrdiff_t n) {
        target += n;
        return *this;
    }
    __host__ __device__ device_ptr &operator-=(ptrdiff_t n) {
        target -= n;
        return *this;
    }
    __host__ __device__ device_ptr operator+(ptrdiff_t n) const { return device_ptr(target + n); }
    __host__ __device__ device_ptr operator-(ptrdiff_t n) const { return device_ptr(target - n); }
    template <class U> __host__ __device__ ptrdiff_t operator-(const device_ptr<U> &other) const {
        return target - other.get();
    }
    template <class U> __host__ __device__ bool operator==(const device_ptr<U> &other) const {
        return target == other.get();
    }
    template <class U> __host__ __device__ bool operator!=(const device_ptr<U> &other) const {
        return target != other.get();
    }
    template <class U> __host__ __device__ bool operator<(const device_ptr<U> &other) const {
        return target < other.get();
    }
    template <class U> __host__ __device__ bool operator>(const device_ptr<U> &other) const {
        return target > other.get();
    }
    template <class U> __host__ __device__ bool operator<=(const device_ptr<U> &other) const {
        return target <= other.get();
    }
    template <class U> __host__ __device__ bool operator>=(const device_ptr<U> &other) const {
        return target >= other.get();
    }
    __host__ __device__ bool operator==(std::nullptr_t) const { return !target; }
    __host__ __device__ bool operator!=(std::nullptr_t) const { return target; }
};

template <class C, class T>
std::basic_ostream<C> &operator<<(std::basic_ostream<C> &stream, const device_ptr<T> &pointer) {
    return stream << static_cast<const void *>(pointer.get());
}

/// Wraps a pointer from `cudaMalloc`, so that Thrust runs algorithms over it on the GPU.
template <class T> __host__ __device__ device_ptr<T> device_pointer_cast(T *raw) {
    return device_ptr<T>(raw);
}
template <class T> __host__ __device__ device_ptr<T> device_pointer_cast(device_ptr<T> pointer) {
    return pointer;
}
/// Gives the plain pointer to pass to a kernel, as in `raw_pointer_cast(v.data())`.
template <class T> __host__ __device__ T *raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <class T> __host__ __device__ T *raw_pointer_cast(T *raw) { return raw; }
template <class T> __host__ __device__ T &raw_reference_cast(device_reference<T> reference) {
    return *(&reference).get();
}

template <class T = void> device_ptr<T> device_malloc(size_t n) {
    return device_ptr<T>(__ww::allocate_on_device<std::conditional_t<std::is_void_v<T>, char, T>>(n));
}
inline void device_free(device_ptr<void> pointer) {
    __ww::throw_on_error(cudaFree(pointer.get()), "CUDA free failed");
}

} // namespace thrust
