// std::vector<bool>. It behaves as the packed one does (proxy references, no data(), capacity in steps
// of 64), but keeps a byte for each element, which is quicker to interpret.
#pragma once
#include <ww/std/index-iterator.h>
#include <ww/std/vector-class.h>

namespace __ww {

struct bool_reference {
    unsigned char *byte;

    bool_reference(unsigned char &byte) : byte(&byte) {}
    bool_reference(const bool_reference &) = default;
    operator bool() const { return *byte; }
    bool_reference &operator=(bool value) {
        *byte = value;
        return *this;
    }
    bool_reference &operator=(const bool_reference &other) {
        *byte = *other.byte;
        return *this;
    }
    void flip() { *byte = !*byte; }
    friend void swap(bool_reference a, bool_reference b) { std::swap(*a.byte, *b.byte); }
};

} // namespace __ww

namespace std {

// A partial specialisation costs nothing until it is used.
template <class Bool> class vector<bool, allocator<Bool>> {
    vector<unsigned char> bytes;

    unsigned char *items() const { return const_cast<unsigned char *>(bytes.data()); }
    void make_room(size_t added) {
        if (added > capacity() - size()) reserve(size() + std::max(size(), added));
    }

  public:
    using value_type = bool;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = __ww::bool_reference;
    using const_reference = bool;
    using iterator = __ww::index_iterator<unsigned char *, bool, reference>;
    using const_iterator = __ww::index_iterator<unsigned char *, bool, bool>;

    vector() noexcept {}
    explicit vector(size_t n) { resize(n); }
    vector(size_t n, bool value) { resize(n, value); }
    vector(initializer_list<bool> list) { insert(end(), list.begin(), list.end()); }
    template <class It, class = __ww::category_of<It>> vector(It from, It to) { insert(end(), from, to); }

    void assign(size_t n, bool value) {
        clear();
        resize(n, value);
    }
    template <class It, class = __ww::category_of<It>> void assign(It from, It to) {
        *this = vector(from, to);
    }

    iterator begin() noexcept { return iterator(items(), 0); }
    iterator end() noexcept { return iterator(items(), size()); }
    const_iterator begin() const noexcept { return const_iterator(items(), 0); }
    const_iterator end() const noexcept { return const_iterator(items(), size()); }
    __WW_REVERSIBLE_CONTAINER

    size_t size() const noexcept { return bytes.size(); }
    bool empty() const noexcept { return bytes.empty(); }
    size_t capacity() const noexcept { return (bytes.capacity() + 63) / 64 * 64; }
    void reserve(size_t n) { bytes.reserve(n > bytes.max_size() ? n : (n + 63) / 64 * 64); }
    void shrink_to_fit() { bytes.shrink_to_fit(); }
    void resize(size_t n, bool value = false) {
        if (n > size()) make_room(n - size());
        bytes.resize(n, value);
    }
    void clear() noexcept { bytes.clear(); }

    reference operator[](size_t i) { return bytes[i]; }
    bool operator[](size_t i) const { return bytes[i]; }
    reference at(size_t i) {
        if (i >= size()) __ww::fail_range("vector<bool>::_M_range_check: __n", i, " >= this->size()", size());
        return bytes[i];
    }
    bool at(size_t i) const { return const_cast<vector *>(this)->at(i); }
    reference front() { return bytes.front(); }
    bool front() const { return bytes.front(); }
    reference back() { return bytes.back(); }
    bool back() const { return bytes.back(); }

    void push_back(bool value) {
        make_room(1);
        bytes.push_back(value);
    }
    reference emplace_back(bool value = false) {
        push_back(value);
        return back();
    }
    void pop_back() { bytes.pop_back(); }
    iterator insert(const_iterator where, bool value) { return insert(where, 1, value); }
    iterator insert(const_iterator where, size_t n, bool value) {
        make_room(n);
        bytes.insert(bytes.begin() + where.index, n, value);
        return begin() + where.index;
    }
    template <class It, class = __ww::category_of<It>> iterator insert(const_iterator where, It from, It to) {
        vector<unsigned char> added;
        for (; from != to; ++from) added.push_back(bool(*from));
        make_room(added.size());
        bytes.insert(bytes.begin() + where.index, added.begin(), added.end());
        return begin() + where.index;
    }
    iterator erase(const_iterator where) { return erase(where, where + 1); }
    iterator erase(const_iterator from, const_iterator to) {
        bytes.erase(bytes.begin() + from.index, bytes.begin() + to.index);
        return begin() + from.index;
    }
    void flip() {
        for (unsigned char &byte : bytes) byte = !byte;
    }
    void swap(vector &other) noexcept { bytes.swap(other.bytes); }
};

} // namespace std
