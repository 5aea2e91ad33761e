// std::vector. It grows, and copies or moves its elements, in the same order as on Linux.
#pragma once
#include <ww/std/allocator.h>
#include <ww/std/errors.h>
#include <ww/std/misuse.h>

namespace std {

template <class T, class Alloc = allocator<T>> class vector : private Alloc {
    T *first = nullptr, *last = nullptr, *limit = nullptr;

    void start(size_t n) {
        if (n > max_size()) throw length_error("cannot create std::vector larger than max_size()");
        if (n == 0) return;
        first = last = Alloc::allocate(n);
        limit = first + n;
    }
    void truncate(T *new_last) {
        if constexpr (!__has_trivial_destructor(T)) std::destroy(new_last, last);
        last = new_last;
    }
    void release() {
        if constexpr (!__has_trivial_destructor(T)) std::destroy(first, last);
        if (first) Alloc::deallocate(first, limit - first);
    }
    size_t grown_capacity(size_t added, const char *where) const {
        size_t n = last - first;
        if (added > max_size() - n) throw length_error(where);
        return n + (added > n ? added : n);
    }

    // Moves into new storage, in which the caller has already built `added` elements for position `at`.
    void move_to(T *storage, size_t room, size_t at, size_t added) {
        size_t n = last - first;
        if constexpr (__is_trivially_copyable(T)) {
            __ww::copy_bytes(storage, first, at);
            __ww::copy_bytes(storage + at + added, first + at, n - at);
        } else if constexpr (is_nothrow_move_constructible_v<T> || !is_copy_constructible_v<T>) {
            for (size_t i = 0; i < n; i++) {
                ::new (static_cast<void *>(storage + (i < at ? i : i + added)))
                    T(static_cast<T &&>(first[i]));
                first[i].~T();
            }
            last = first;
        } else {
            try {
                std::uninitialized_copy<const T *>(first, first + at, storage);
                std::uninitialized_copy<const T *>(first + at, last, storage + at + added);
            } catch (...) {
                std::destroy(storage + at, storage + at + added);
                Alloc::deallocate(storage, room);
                throw;
            }
        }
        release();
        first = storage;
        last = storage + n + added;
        limit = storage + room;
    }
    // The new element comes first, since its arguments may refer to the old ones.
    template <class... Args> void grow_with(size_t at, Args &&...args) {
        size_t room = grown_capacity(1, "vector::_M_realloc_insert");
        T *storage = Alloc::allocate(room);
        ::new (static_cast<void *>(storage + at)) T(static_cast<Args &&>(args)...);
        move_to(storage, room, at, 1);
    }
    template <class... Args> void resize_with(size_t n, const char *where, const Args &...args) {
        size_t old = last - first;
        if (n <= old) return truncate(first + n);
        if (n <= capacity()) {
            last = __ww::construct_n(last, n - old, args...);
            return;
        }
        size_t room = grown_capacity(n - old, where);
        T *storage = Alloc::allocate(room);
        __ww::construct_n(storage + old, n - old, args...);
        move_to(storage, room, old, n - old);
    }
    // Past the capacity, the machine itself reports an access, and taking `&v[v.size()]` is no fault.
    void check_spare(size_t i) const {
        if (i < capacity()) __ww::report_index(i, size());
    }
    void shift_in(T *where, T &&value) {
        ::new (static_cast<void *>(last)) T(static_cast<T &&>(last[-1]));
        std::move_backward(where, last - 1, last);
        ++last;
        *where = static_cast<T &&>(value);
    }
    template <class It> void insert_forward(size_t at, It from, It to) {
        size_t n = std::distance(from, to), after = size() - at;
        T *where = first + at, *old_last = last;
        if (n == 0) return;
        if (n > size_t(limit - last)) {
            size_t room = grown_capacity(n, "vector::_M_range_insert");
            T *storage = Alloc::allocate(room);
            std::uninitialized_copy(from, to, storage + at);
            move_to(storage, room, at, n);
        } else if (after > n) {
            last = std::uninitialized_move(last - n, last, last);
            std::move_backward(where, old_last - n, old_last);
            std::copy(from, to, where);
        } else {
            It middle = std::next(from, after);
            last = std::uninitialized_move(where, old_last, std::uninitialized_copy(middle, to, last));
            std::copy(from, middle, where);
        }
    }

  public:
    __WW_CONTAINER_TYPES(T)
    using allocator_type = Alloc;
    using iterator = __ww::pointer_iterator<T>;
    using const_iterator = __ww::pointer_iterator<const T>;

    vector() noexcept {}
    explicit vector(const Alloc &alloc) noexcept : Alloc(alloc) {}
    explicit vector(size_t n) {
        start(n);
        last = __ww::construct_n(first, n);
    }
    vector(size_t n, const T &value) {
        start(n);
        last = __ww::construct_n(first, n, value);
    }
    vector(size_t n, const T &value, const Alloc &alloc) : Alloc(alloc) { assign(n, value); }
    vector(initializer_list<T> list) {
        start(list.size());
        last = std::uninitialized_copy(list.begin(), list.end(), first);
    }
    template <class It, class = __ww::category_of<It>> vector(It from, It to) {
        if constexpr (__ww::is_forward<It>) {
            start(std::distance(from, to));
            last = std::uninitialized_copy(from, to, first);
        } else {
            for (; from != to; ++from) emplace_back(*from);
        }
    }
    vector(const vector &other) : Alloc(static_cast<const Alloc &>(other)) {
        start(other.last - other.first);
        last = std::uninitialized_copy<const T *>(other.first, other.last, first);
    }
    vector(vector &&other) noexcept
        : Alloc(static_cast<const Alloc &>(other)), first(other.first), last(other.last), limit(other.limit) {
        other.first = other.last = other.limit = nullptr;
    }
    ~vector() { release(); }

    vector &operator=(const vector &other) {
        if (this != &other) assign<const T *>(other.first, other.last);
        return *this;
    }
    vector &operator=(vector &&other) noexcept {
        vector(static_cast<vector &&>(other)).swap(*this);
        return *this;
    }
    vector &operator=(initializer_list<T> list) {
        assign(list.begin(), list.end());
        return *this;
    }
    void assign(initializer_list<T> list) { assign(list.begin(), list.end()); }
    void assign(size_t n, const T &value) {
        if (n > capacity()) {
            vector fresh(get_allocator());
            fresh.start(n);
            fresh.last = __ww::construct_n(fresh.first, n, value);
            return swap(fresh);
        }
        std::fill_n(first, n < size() ? n : size(), value);
        resize(n, value);
    }
    template <class It, class = __ww::category_of<It>> void assign(It from, It to) {
        if constexpr (__ww::is_forward<It>) {
            size_t n = std::distance(from, to);
            if (n > capacity()) {
                vector fresh(get_allocator());
                fresh.start(n);
                fresh.last = std::uninitialized_copy(from, to, fresh.first);
                swap(fresh);
            } else if (n <= size()) {
                truncate(std::copy(from, to, first));
            } else {
                It middle = std::next(from, size());
                last = std::uninitialized_copy(middle, to, std::copy(from, middle, first));
            }
        } else {
            for (clear(); from != to; ++from) emplace_back(*from);
        }
    }
    Alloc get_allocator() const { return *this; }

    iterator begin() noexcept { return iterator(first); }
    iterator end() noexcept { return iterator(last); }
    const_iterator begin() const noexcept { return const_iterator(first); }
    const_iterator end() const noexcept { return const_iterator(last); }
    __WW_REVERSIBLE_CONTAINER

    size_t size() const noexcept { return last - first; }
    bool empty() const noexcept { return first == last; }
    size_t capacity() const noexcept { return limit - first; }
    size_t max_size() const noexcept { return (~0ul >> 1) / sizeof(T); }
    void reserve(size_t n) {
        if (n > max_size()) throw length_error("vector::reserve");
        if (n > capacity()) move_to(Alloc::allocate(n), n, size(), 0);
    }
    void shrink_to_fit() {
        if (last != limit) move_to(empty() ? nullptr : Alloc::allocate(size()), size(), size(), 0);
    }
    void resize(size_t n) { resize_with(n, "vector::_M_default_append"); }
    void resize(size_t n, const T &value) { resize_with(n, "vector::_M_fill_insert", value); }
    void clear() noexcept { truncate(first); }

    T &operator[](size_t i) {
        T *element = first + i;
        if (element >= last) check_spare(i);
        return *element;
    }
    const T &operator[](size_t i) const {
        T *element = first + i;
        if (element >= last) check_spare(i);
        return *element;
    }
    T &at(size_t i) {
        if (i >= size()) __ww::fail_range("vector::_M_range_check: __n", i, " >= this->size()", size());
        return first[i];
    }
    const T &at(size_t i) const { return const_cast<vector *>(this)->at(i); }
    T &front() {
        if (first == last) __ww::report_empty();
        return *first;
    }
    const T &front() const {
        if (first == last) __ww::report_empty();
        return *first;
    }
    T &back() {
        if (first == last) __ww::report_empty();
        return last[-1];
    }
    const T &back() const {
        if (first == last) __ww::report_empty();
        return last[-1];
    }
    T *data() noexcept { return first; }
    const T *data() const noexcept { return first; }

    void push_back(const T &value) {
        if (last == limit) return grow_with(last - first, value);
        if constexpr (is_scalar_v<T>) *last = value;
        else ::new (static_cast<void *>(last)) T(value);
        ++last;
    }
    void push_back(T &&value) {
        if (last == limit) return grow_with(last - first, static_cast<T &&>(value));
        if constexpr (is_scalar_v<T>) *last = value;
        else ::new (static_cast<void *>(last)) T(static_cast<T &&>(value));
        ++last;
    }
    template <class... Args> T &emplace_back(Args &&...args) {
        if (last == limit) {
            grow_with(last - first, static_cast<Args &&>(args)...);
        } else {
            ::new (static_cast<void *>(last)) T(static_cast<Args &&>(args)...);
            ++last;
        }
        return last[-1];
    }
    void pop_back() {
        if (first == last) return __ww::report_empty();
        (--last)->~T();
    }

    template <class... Args> iterator emplace(const_iterator where, Args &&...args) {
        size_t at = where.at - first;
        if (last == limit) grow_with(at, static_cast<Args &&>(args)...);
        else if (where.at == last) emplace_back(static_cast<Args &&>(args)...);
        else shift_in(first + at, T(static_cast<Args &&>(args)...));
        return iterator(first + at);
    }
    iterator insert(const_iterator where, const T &value) { return emplace(where, value); }
    iterator insert(const_iterator where, T &&value) {
        if (last == limit || where.at == last) return emplace(where, static_cast<T &&>(value));
        shift_in(const_cast<T *>(where.at), static_cast<T &&>(value));
        return iterator(const_cast<T *>(where.at));
    }
    iterator insert(const_iterator where, size_t n, const T &value) {
        vector copies(n, value);
        return insert(where, copies.first, copies.last);
    }
    iterator insert(const_iterator where, initializer_list<T> list) {
        return insert(where, list.begin(), list.end());
    }
    template <class It, class = __ww::category_of<It>> iterator insert(const_iterator where, It from, It to) {
        size_t at = where.at - first;
        if constexpr (__ww::is_forward<It>) insert_forward(at, from, to);
        else
            for (size_t i = at; from != to; ++from) emplace(begin() + i++, *from);
        return iterator(first + at);
    }
    iterator erase(const_iterator where) { return erase(where, where + 1); }
    iterator erase(const_iterator from, const_iterator to) {
        T *gap = const_cast<T *>(from.at);
        if (from.at != to.at) truncate(std::move(const_cast<T *>(to.at), last, gap));
        return iterator(gap);
    }
    void swap(vector &other) noexcept {
        std::swap(first, other.first);
        std::swap(last, other.last);
        std::swap(limit, other.limit);
    }
};

template <class It, class = __ww::category_of<It>> vector(It, It) -> vector<__ww::value_of<It>>;

__WW_CONTAINER_OPERATORS((class T, class Alloc), (vector<T, Alloc>))

} // namespace std
