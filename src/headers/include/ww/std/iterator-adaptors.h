// Iterators that insert into a container or move from one.
#pragma once
#include <ww/std/iterator-base.h>

namespace __ww {

// Dereferencing and incrementing an output iterator do nothing: assignment does the work.
template <class Self>
struct output_iterator : std::iterator<std::output_iterator_tag, void, void, void, void> {
    Self &operator*() { return static_cast<Self &>(*this); }
    Self &operator++() { return static_cast<Self &>(*this); }
    Self &operator++(int) { return static_cast<Self &>(*this); }
};

} // namespace __ww

namespace std {

template <class C> class back_insert_iterator : public __ww::output_iterator<back_insert_iterator<C>> {
    C *container;

  public:
    using container_type = C;
    explicit back_insert_iterator(C &c) : container(&c) {}
    back_insert_iterator &operator=(const typename C::value_type &value) {
        container->push_back(value);
        return *this;
    }
    back_insert_iterator &operator=(typename C::value_type &&value) {
        container->push_back(std::move(value));
        return *this;
    }
};

template <class C> class front_insert_iterator : public __ww::output_iterator<front_insert_iterator<C>> {
    C *container;

  public:
    using container_type = C;
    explicit front_insert_iterator(C &c) : container(&c) {}
    front_insert_iterator &operator=(const typename C::value_type &value) {
        container->push_front(value);
        return *this;
    }
    front_insert_iterator &operator=(typename C::value_type &&value) {
        container->push_front(std::move(value));
        return *this;
    }
};

template <class C> class insert_iterator : public __ww::output_iterator<insert_iterator<C>> {
    C *container;
    typename C::iterator where;

  public:
    using container_type = C;
    insert_iterator(C &c, typename C::iterator where) : container(&c), where(where) {}
    insert_iterator &operator=(const typename C::value_type &value) {
        where = container->insert(where, value);
        ++where;
        return *this;
    }
    insert_iterator &operator=(typename C::value_type &&value) {
        where = container->insert(where, std::move(value));
        ++where;
        return *this;
    }
};

template <class C> back_insert_iterator<C> back_inserter(C &c) { return back_insert_iterator<C>(c); }
template <class C> front_insert_iterator<C> front_inserter(C &c) { return front_insert_iterator<C>(c); }
template <class C> insert_iterator<C> inserter(C &c, typename C::iterator where) {
    return insert_iterator<C>(c, where);
}

template <class It> class move_iterator {
    It current;
    using base_reference = typename iterator_traits<It>::reference;

  public:
    using iterator_type = It;
    using iterator_category = __ww::category_of<It>;
    using value_type = __ww::value_of<It>;
    using difference_type = __ww::distance_of<It>;
    using pointer = It;
    using reference =
        conditional_t<is_reference_v<base_reference>, remove_reference_t<base_reference> &&, base_reference>;

    move_iterator() : current() {}
    explicit move_iterator(It it) : current(it) {}

    It base() const { return current; }
    reference operator*() const { return static_cast<reference>(*current); }
    It operator->() const { return current; }
    reference operator[](difference_type n) const { return static_cast<reference>(current[n]); }
    move_iterator &operator++() {
        ++current;
        return *this;
    }
    move_iterator &operator--() {
        --current;
        return *this;
    }
    move_iterator operator++(int) { return move_iterator(current++); }
    move_iterator operator--(int) { return move_iterator(current--); }
    move_iterator &operator+=(difference_type n) {
        current += n;
        return *this;
    }
    move_iterator &operator-=(difference_type n) {
        current -= n;
        return *this;
    }
    move_iterator operator+(difference_type n) const { return move_iterator(current + n); }
    move_iterator operator-(difference_type n) const { return move_iterator(current - n); }
    difference_type operator-(const move_iterator &other) const { return current - other.current; }
    bool operator==(const move_iterator &other) const { return current == other.current; }
    bool operator!=(const move_iterator &other) const { return current != other.current; }
    bool operator<(const move_iterator &other) const { return current < other.current; }
};
template <class It> move_iterator<It> make_move_iterator(It it) { return move_iterator<It>(it); }

} // namespace std
