// The default allocator, and constructing and destroying objects in raw storage.
#pragma once
#include <new>
#include <ww/std/algorithm-base.h>
#include <ww/std/range-access.h>

namespace std {

template <class T> struct allocator {
    __WW_CONTAINER_TYPES(T)
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> allocator(const allocator<U> &) noexcept {}

    T *allocate(size_t n) {
        __ww_check_heap_request(n, sizeof(T));
        return static_cast<T *>(::operator new(n * sizeof(T)));
    }
    void deallocate(T *items, size_t) { ::operator delete(items); }
    size_t max_size() const noexcept { return (~0ul >> 1) / sizeof(T); }
    template <class U, class... Args> void construct(U *where, Args &&...args) {
        ::new (static_cast<void *>(where)) U(static_cast<Args &&>(args)...);
    }
    template <class U> void destroy(U *where) { where->~U(); }
    template <class U> bool operator==(const allocator<U> &) const noexcept { return true; }
    template <class U> bool operator!=(const allocator<U> &) const noexcept { return false; }
};

template <class T> void destroy_at(T *where) { where->~T(); }
template <class It> void destroy(It first, It last) {
    using T = __ww::value_of<It>;
    if constexpr (!__has_trivial_destructor(T)) {
        for (; first != last; ++first) (*first).~T();
    }
}

} // namespace std

namespace __ww {

// Builds objects one after another, and destroys them again if an exception comes before finish().
template <class It> struct builder {
    It first, next;
    bool finished = false;

    explicit builder(It first) : first(first), next(first) {}
    ~builder() {
        if (!finished) std::destroy(first, next);
    }
    template <class... Args> void add(Args &&...args) {
        ::new (static_cast<void *>(__builtin_addressof(*next))) value_of<It>(static_cast<Args &&>(args)...);
        ++next;
    }
    It finish() {
        finished = true;
        return next;
    }
};

} // namespace __ww

namespace std {

template <class In, class Out> Out uninitialized_copy(In first, In last, Out out) {
    if constexpr (__ww::is_byte_copy<In, Out>) {
        __ww::copy_bytes(__ww::unwrap(out), __ww::unwrap(first), last - first);
        return out + (last - first);
    } else {
        __ww::builder<Out> built(out);
        for (; first != last; ++first) built.add(*first);
        return built.finish();
    }
}
template <class In, class Out> Out uninitialized_move(In first, In last, Out out) {
    if constexpr (__ww::is_byte_copy<In, Out>) {
        return std::uninitialized_copy(first, last, out);
    } else {
        __ww::builder<Out> built(out);
        for (; first != last; ++first) built.add(std::move(*first));
        return built.finish();
    }
}

} // namespace std

namespace __ww {

// Constructs n objects from the same arguments, and returns their end.
template <class T, class... Args> T *construct_n(T *first, size_t n, const Args &...args) {
    if constexpr (__is_trivial(T) || (sizeof...(Args) == 1 && __is_trivially_copyable(T))) {
        if (n) ::new (static_cast<void *>(first)) T(args...);
        __ww::repeat_first(first, n);
    } else {
        builder<T *> built(first);
        for (size_t i = 0; i < n; i++) built.add(args...);
        built.finish();
    }
    return first + n;
}

} // namespace __ww
