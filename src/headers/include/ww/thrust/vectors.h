// thrust::host_vector and thrust::device_vector.
#pragma once
#include <thrust/device_ptr.h>
#include <ww/thrust/copy.h>
#include <ww/thrust/iterators.h>

namespace thrust {

template <class T> class device_vector;
template <class T> struct [[ww::unsupported("Thrust's device allocators")]] device_allocator {};
[[ww::unsupported("vectors that Thrust leaves uninitialised")]] extern const int no_init, default_init;

/// A vector in host memory that copies to and from a `device_vector` by assignment.
template <class T, class Alloc = __ww::host_allocator<T>> class host_vector : public std::vector<T, Alloc> {
    using base = std::vector<T, Alloc>;

  public:
    host_vector() {}
    explicit host_vector(size_t n) : base(n) {}
    host_vector(size_t n, const T &value) : base(n, value) {}
    host_vector(std::initializer_list<T> list) : base(list) {}
    template <class It, class = __ww::category_of<It>> host_vector(It first, It last) { assign(first, last); }
    template <class U, class A>
    host_vector(const std::vector<U, A> &other) : base(other.begin(), other.end()) {}
    template <class U> host_vector(const device_vector<U> &other) { assign(other.begin(), other.end()); }

    void assign(size_t n, const T &value) { base::assign(n, value); }
    template <class It, class = __ww::category_of<It>> void assign(It first, It last) {
        if constexpr (__ww::system_of<It> == __ww::device_system) {
            this->resize(last - first);
            thrust::copy(first, last, this->data());
        } else {
            base::assign(first, last);
        }
    }
};

/// A vector in device memory, which frees itself. On the host, each `v[i]` is a separate small copy.
template <class T> class device_vector {
    T *first = nullptr, *last = nullptr, *limit = nullptr;

    static void copy_on_device(T *to, const T *from, size_t n) {
        __ww::transfer(to, from, n * sizeof(T), cudaMemcpyDeviceToDevice);
    }

    // Makes room for n elements at an index, and returns where they go.
    device_ptr<T> open_gap(size_t at, size_t n) {
        const size_t old = size(), after = old - at;
        if (old + n > capacity()) reserve(old + n > 2 * capacity() ? old + n : 2 * capacity());
        if (after && n) {
            __ww::snapshot<T, true> tail(thrust::device, first + at, after);
            copy_on_device(first + at + n, tail.items, after);
        }
        last += n;
        return device_ptr<T>(first + at);
    }

  public:
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = device_reference<T>;
    using const_reference = device_reference<const T>;
    using pointer = device_ptr<T>;
    using const_pointer = device_ptr<const T>;
    using iterator = device_ptr<T>;
    using const_iterator = device_ptr<const T>;
    using reverse_iterator = thrust::reverse_iterator<iterator>;
    using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;

    device_vector() {}
    explicit device_vector(size_t n) { resize(n); }
    device_vector(size_t n, const T &value) { resize(n, value); }
    device_vector(std::initializer_list<T> list) { assign(list.begin(), list.end()); }
    template <class It, class = __ww::category_of<It>> device_vector(It from, It to) { assign(from, to); }
    template <class U, class A> device_vector(const std::vector<U, A> &other) {
        assign(other.begin(), other.end());
    }
    template <class U> device_vector(const device_vector<U> &other) { assign(other.begin(), other.end()); }
    device_vector(const device_vector &other) { *this = other; }
    device_vector(device_vector &&other) noexcept { swap(other); }
    ~device_vector() {
        if (first) cudaFree(first);
    }

    device_vector &operator=(const device_vector &other) {
        if (this != &other) {
            clear();
            copy_on_device(open_gap(0, other.size()).get(), other.first, other.size());
        }
        return *this;
    }
    device_vector &operator=(device_vector &&other) noexcept {
        device_vector(std::move(other)).swap(*this);
        return *this;
    }
    template <class U, class A> device_vector &operator=(const std::vector<U, A> &other) {
        assign(other.begin(), other.end());
        return *this;
    }
    void assign(size_t n, const T &value) {
        clear();
        resize(n, value);
    }
    template <class It, class = __ww::category_of<It>> void assign(It from, It to) {
        clear();
        insert(end(), from, to);
    }

    iterator begin() { return iterator(first); }
    iterator end() { return iterator(last); }
    const_iterator begin() const { return const_iterator(first); }
    const_iterator end() const { return const_iterator(last); }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    reverse_iterator rbegin() { return reverse_iterator(end()); }
    reverse_iterator rend() { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
    const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
    const_reverse_iterator crbegin() const { return rbegin(); }
    const_reverse_iterator crend() const { return rend(); }

    size_t size() const { return last - first; }
    bool empty() const { return first == last; }
    size_t capacity() const { return limit - first; }
    size_t max_size() const { return ~0ul / sizeof(T); }
    void reserve(size_t n) {
        if (n <= capacity()) return;
        device_vector larger;
        larger.first = __ww::allocate_on_device<T>(n);
        larger.last = larger.first + size();
        larger.limit = larger.first + n;
        copy_on_device(larger.first, first, size());
        swap(larger);
    }
    void shrink_to_fit() { device_vector(*this).swap(*this); }
    void resize(size_t n, const T &value = T()) {
        if (n > size()) insert(end(), n - size(), value);
        else last = first + n;
    }
    void clear() { last = first; }

    reference operator[](size_t i) { return begin()[i]; }
    const_reference operator[](size_t i) const { return begin()[i]; }
    reference front() { return begin()[0]; }
    const_reference front() const { return begin()[0]; }
    reference back() { return end()[-1]; }
    const_reference back() const { return end()[-1]; }
    pointer data() { return begin(); }
    const_pointer data() const { return begin(); }

    void push_back(const T &value) { insert(end(), 1, value); }
    void pop_back() { --last; }
    iterator insert(const_iterator where, const T &value) { return insert(where, 1, value); }
    iterator insert(const_iterator where, size_t n, const T &value) {
        iterator gap = open_gap(where.get() - first, n);
        __ww::for_index(thrust::device, n, [value, out = gap.get()](ptrdiff_t i) {
            if constexpr (std::is_scalar_v<T>) out[i] = value;
            else ::new (static_cast<void *>(out + i)) T(value);
        });
        return gap;
    }
    template <class It, class = __ww::category_of<It>> iterator insert(const_iterator where, It from, It to) {
        if constexpr (__ww::is_forward<It>) {
            iterator gap = open_gap(where.get() - first, thrust::distance(from, to));
            thrust::copy(from, to, gap);
            return gap;
        } else {
            host_vector<T> staged(from, to);
            return insert(where, staged.begin(), staged.end());
        }
    }
    iterator erase(const_iterator where) { return erase(where, where + 1); }
    iterator erase(const_iterator from, const_iterator to) {
        T *gap = const_cast<T *>(from.get());
        __ww::snapshot<T, true> tail(thrust::device, to, end() - to);
        copy_on_device(gap, tail.items, tail.size);
        last = gap + tail.size;
        return iterator(gap);
    }
    void swap(device_vector &other) noexcept {
        std::swap(first, other.first);
        std::swap(last, other.last);
        std::swap(limit, other.limit);
    }
};

template <class T> void swap(device_vector<T> &a, device_vector<T> &b) { a.swap(b); }
template <class T, class A> void swap(host_vector<T, A> &a, host_vector<T, A> &b) { a.swap(b); }

template <class T, class U, class A> bool operator==(const device_vector<T> &a, const std::vector<U, A> &b) {
    host_vector<T> copy = a;
    return std::equal(copy.begin(), copy.end(), b.begin(), b.end());
}
template <class T, class U, class A> bool operator==(const std::vector<U, A> &a, const device_vector<T> &b) {
    return b == a;
}
template <class T, class U> bool operator==(const device_vector<T> &a, const device_vector<U> &b) {
    return a == host_vector<U>(b);
}
template <class T, class U, class A> bool operator!=(const device_vector<T> &a, const std::vector<U, A> &b) {
    return !(a == b);
}
template <class T, class U, class A> bool operator!=(const std::vector<U, A> &a, const device_vector<T> &b) {
    return !(a == b);
}
template <class T, class U> bool operator!=(const device_vector<T> &a, const device_vector<U> &b) {
    return !(a == b);
}

} // namespace thrust
