// What the linked containers share: a node that holds a value, and an iterator over such nodes.
#pragma once
#include <new>
#include <ww/std/algorithm-base.h>
#include <ww/std/misuse.h>
#include <ww/std/range-access.h>

namespace __ww {

template <class Link, class T> struct node : Link {
    T value;
    template <class... Args> node(std::in_place_t, Args &&...args) : value(static_cast<Args &&>(args)...) {
        this->has_value = true;
    }
};

// A Link has after(), before() if it can go both ways, and has_value, which only a node sets.
template <class Link, class T> struct node_iterator : iterator_over<typename Link::category, T> {
    Link *link;

    node_iterator() : link(nullptr) {}
    explicit node_iterator(const Link *link) : link(const_cast<Link *>(link)) {}
    template <class U, std::enable_if_t<__is_same(const U, T), int> = 0>
    node_iterator(const node_iterator<Link, U> &other) : link(other.link) {}

    T &operator*() const {
        if (!link || !link->has_value) report_end();
        return static_cast<node<Link, std::remove_const_t<T>> *>(link)->value;
    }
    T *operator->() const { return __builtin_addressof(**this); }
    node_iterator &operator++() {
        link = link->after();
        return *this;
    }
    node_iterator &operator--() {
        link = link->before();
        return *this;
    }
    node_iterator operator++(int) {
        node_iterator old = *this;
        link = link->after();
        return old;
    }
    node_iterator operator--(int) {
        node_iterator old = *this;
        link = link->before();
        return old;
    }
    template <class U> bool operator==(const node_iterator<Link, U> &other) const {
        return link == other.link;
    }
    template <class U> bool operator!=(const node_iterator<Link, U> &other) const {
        return link != other.link;
    }
};

// What extract() returns: a node that belongs to no container.
template <class Link, class Value> class node_handle {
    node<Link, Value> *held;

  public:
    explicit node_handle(Link *link = nullptr) : held(static_cast<node<Link, Value> *>(link)) {}
    node_handle(node_handle &&other) noexcept : held(other.release()) {}
    ~node_handle() { delete held; }
    node_handle &operator=(node_handle &&other) noexcept {
        std::swap(held, other.held);
        return *this;
    }

    bool empty() const noexcept { return !held; }
    explicit operator bool() const noexcept { return held; }
    Value &value() const { return held->value; }
    auto &key() const { return const_cast<bare<decltype(held->value.first)> &>(held->value.first); }
    auto &mapped() const { return held->value.second; }
    node<Link, Value> *release() { return std::exchange(held, nullptr); }
};

struct forward_link {
    using category = std::forward_iterator_tag;
    forward_link *next = nullptr;
    bool has_value = false;
    forward_link *after() const { return next; }
};

} // namespace __ww

// The members with which an associative container hands nodes over. It provides unlink() and relink().
#define __WW_NODE_TRANSFER(Link) \
    using node_type = node_handle<Link, Value>; \
    struct insert_return_type { \
        iterator position; \
        bool inserted; \
        node_type node; \
    }; \
    node_type extract(const_iterator where) { return node_type(unlink(where.link)); } \
    node_type extract(const Key &key) { return count(key) ? extract(find(key)) : node_type(); } \
    template <class Handle, std::enable_if_t<__is_same(Handle, node_type), int> = 0> \
    auto insert(Handle &&handle) { \
        iterator position = handle ? find(key_of(handle.value())) : end(); \
        bool inserted = handle && (!Unique || position == end()); \
        if (inserted) position = iterator(relink(handle.release())); \
        if constexpr (Unique) return insert_return_type{position, inserted, std::move(handle)}; \
        else return position; \
    } \
    template <class Other> void merge(Other &&other) { \
        for (auto at = other.begin(); at != other.end();) { \
            if (Unique && count(key_of(*at))) ++at; \
            else insert(other.extract(at++)); \
        } \
    }
