#pragma once
#include <ww/thrust/algorithms.h>

namespace __ww {

template <class T> struct managed_allocator {
    using value_type = T;

    T *allocate(size_t n) {
        T *items = nullptr;
        throw_on_error(cudaMallocManaged(&items, n * sizeof(T)), "allocation failed");
        return items;
    }
    void deallocate(T *items, size_t) { cudaFree(items); }
};

} // namespace __ww

namespace thrust {

/// A pointer to managed memory: algorithms over it run on the GPU, and the host reads it directly.
template <class T>
class universal_ptr
    : public __ww::fancy_iterator<universal_ptr<T>, std::remove_cv_t<T>, T &, __ww::device_system> {
    T *start;

  public:
    __host__ __device__ explicit universal_ptr(T *start = nullptr) : start(start) {}
    template <class U, std::enable_if_t<__is_same(const U, T), int> = 0>
    __host__ __device__ universal_ptr(const universal_ptr<U> &other) : start(other.get()) {}
    __host__ __device__ T *get() const { return start + this->offset; }
    __host__ __device__ T *__ww_raw() const { return get(); }
    __host__ __device__ T *operator->() const { return get(); }
    __host__ __device__ T &operator[](ptrdiff_t n) const { return start[this->offset + n]; }
    __host__ __device__ ptrdiff_t origin_minus(const universal_ptr &other) const {
        return start - other.start;
    }
};

template <class T> __host__ __device__ T *raw_pointer_cast(universal_ptr<T> pointer) { return pointer.get(); }

/// A vector in managed memory, which both the host and kernels can use.
template <class T> class universal_vector : public host_vector<T, __ww::managed_allocator<T>> {
    using base = host_vector<T, __ww::managed_allocator<T>>;

  public:
    using iterator = universal_ptr<T>;
    using const_iterator = universal_ptr<const T>;
    using pointer = iterator;
    using const_pointer = const_iterator;

    using base::base;
    universal_vector() {}

    iterator data() { return iterator(base::data()); }
    iterator begin() { return data(); }
    iterator end() { return data() + this->size(); }
    const_iterator data() const { return const_iterator(base::data()); }
    const_iterator begin() const { return data(); }
    const_iterator end() const { return data() + this->size(); }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    auto rbegin() { return thrust::make_reverse_iterator(end()); }
    auto rend() { return thrust::make_reverse_iterator(begin()); }

    template <class... Args> iterator insert(const_iterator where, const Args &...args) {
        return iterator(base::insert(plain(where), args...).at);
    }
    iterator erase(const_iterator where) { return erase(where, where + 1); }
    iterator erase(const_iterator from, const_iterator to) {
        return iterator(base::erase(plain(from), plain(to)).at);
    }

  private:
    static auto plain(const_iterator where) { return __ww::pointer_iterator<const T>(where.get()); }
};

} // namespace thrust
