// What the linked containers share: a node that holds a value, and an iterator over such nodes.
#pragma once
#include <new>
#include <ww/std/algorithm-base.h>
#include <ww/std/range-access.h>

namespace __ww {

template <class Link, class T> struct node : Link {
    T value;
    template <class... Args> node(std::in_place_t, Args &&...args) : value(static_cast<Args &&>(args)...) {}
};

// A Link has after(), and before() if it can go both ways.
template <class Link, class T> struct node_iterator : iterator_over<typename Link::category, T> {
    Link *link;

    node_iterator() : link(nullptr) {}
    explicit node_iterator(const Link *link) : link(const_cast<Link *>(link)) {}
    template <class U, std::enable_if_t<__is_same(const U, T), int> = 0>
    node_iterator(const node_iterator<Link, U> &other) : link(other.link) {}

    T &operator*() const { return static_cast<node<Link, std::remove_const_t<T>> *>(link)->value; }
    T *operator->() const {
        return __builtin_addressof(static_cast<node<Link, std::remove_const_t<T>> *>(link)->value);
    }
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

struct forward_link {
    using category = std::forward_iterator_tag;
    forward_link *next = nullptr;
    forward_link *after() const { return next; }
};

} // namespace __ww
