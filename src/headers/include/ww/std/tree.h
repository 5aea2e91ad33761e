// The search tree under map and set: a treap, whose random priorities keep it balanced.
#pragma once
#include <ww/std/function-objects.h>
#include <ww/std/node-iterator.h>

namespace __ww {

// The root is the left child of a link that the container holds, which therefore comes last: it is end().
struct tree_link {
    using category = std::bidirectional_iterator_tag;
    tree_link *parent = nullptr, *child[2] = {nullptr, nullptr};
    unsigned priority = ~0u;
    bool has_value = false;

    tree_link *neighbour(int side) {
        tree_link *at = child[side];
        if (at) {
            while (at->child[!side]) at = at->child[!side];
            return at;
        }
        for (at = this; at->parent->child[side] == at;) at = at->parent;
        return at->parent;
    }
    tree_link *after() { return neighbour(1); }
    tree_link *before() { return neighbour(0); }

    void attach(int side, tree_link *link) {
        child[side] = link;
        if (link) link->parent = this;
    }
    void rotate_up() {
        tree_link *above = parent;
        int side = above->child[1] == this;
        above->parent->attach(above->parent->child[1] == above, this);
        above->attach(side, child[!side]);
        attach(!side, above);
    }
    void detach() {
        while (child[0] && child[1]) child[child[1]->priority > child[0]->priority]->rotate_up();
        parent->attach(parent->child[1] == this, child[!child[0]]);
    }
};

// A set's Value is its Key; a map's is a pair that starts with it.
template <class Key, class Value, class Less, bool Unique> class tree {
    using entry = node<tree_link, Value>;
    static constexpr bool is_set = __is_same(Key, Value);

    tree_link top;
    tree_link *lowest = &top;
    size_t entries = 0;
    unsigned random = 1;
    mutable Less less;

    struct place {
        tree_link *parent;
        int side;
        tree_link *equal;
    };

    static const Key &key_of(const Value &value) {
        if constexpr (is_set) return value;
        else return value.first;
    }
    static const Key &key_at(tree_link *link) {
        if constexpr (is_set) return static_cast<entry *>(link)->value;
        else return static_cast<entry *>(link)->value.first;
    }
    // Where a key belongs (after its equals), and the entry that forbids adding it, if there is one.
    place place_of(const Key &key) {
        place found = {&top, 0, nullptr};
        for (tree_link *at = top.child[0]; at; at = at->child[found.side]) {
            found.parent = at;
            found.side = !less(key, key_at(at));
            if (found.side) found.equal = at;
        }
        if (!Unique || (found.equal && less(key_at(found.equal), key))) found.equal = nullptr;
        return found;
    }
    tree_link *add(place where, tree_link *link) {
        if (where.parent == lowest && where.side == 0) lowest = link;
        where.parent->attach(where.side, link);
        random = random * 1664525 + 1013904223;
        link->priority = random;
        while (link->priority > link->parent->priority) link->rotate_up();
        entries++;
        return link;
    }
    tree_link *relink(tree_link *link) {
        link->child[0] = link->child[1] = nullptr;
        return add(place_of(key_at(link)), link);
    }
    tree_link *unlink(tree_link *link) {
        if (link == lowest) lowest = link->after();
        link->detach();
        entries--;
        return link;
    }
    template <class K> tree_link *first_not_below(const K &key) const {
        const tree_link *found = &top;
        for (tree_link *at = top.child[0]; at;) {
            if (less(key_at(at), key)) {
                at = at->child[1];
            } else {
                found = at;
                at = at->child[0];
            }
        }
        return const_cast<tree_link *>(found);
    }
    template <class K> const tree_link *first_above(const K &key) const {
        const tree_link *found = &top;
        for (tree_link *at = top.child[0]; at;) {
            if (less(key, key_at(at))) {
                found = at;
                at = at->child[0];
            } else {
                at = at->child[1];
            }
        }
        return found;
    }
    template <class K> const tree_link *first_equal(const K &key) const {
        tree_link *found = first_not_below(key);
        return found == &top || less(key, key_at(found)) ? &top : found;
    }
    static void destroy(tree_link *link) {
        if (!link) return;
        tree_link *left = link->child[0];
        destroy(link->child[1]);
        delete static_cast<entry *>(link);
        destroy(left);
    }
    static tree_link *clone(tree_link *link) {
        if (!link) return nullptr;
        entry *copy = new entry(std::in_place, static_cast<const Value &>(static_cast<entry *>(link)->value));
        copy->priority = link->priority;
        copy->attach(0, clone(link->child[0]));
        copy->attach(1, clone(link->child[1]));
        return copy;
    }
    void adopt(tree_link *root, size_t n) {
        top.attach(0, root);
        entries = n;
        for (lowest = &top; lowest->child[0];) lowest = lowest->child[0];
    }

  public:
    __WW_CONTAINER_TYPES(Value)
    using key_type = Key;
    using key_compare = Less;
    using const_iterator = node_iterator<tree_link, const Value>;
    using iterator = node_iterator<tree_link, std::conditional_t<is_set, const Value, Value>>;
    using insert_result = std::conditional_t<Unique, std::pair<iterator, bool>, iterator>;

    tree() : less() {}
    explicit tree(const Less &less) : less(less) {}
    template <class It, class = category_of<It>>
    tree(It from, It to, const Less &less = Less()) : less(less) {
        insert(from, to);
    }
    tree(std::initializer_list<Value> list, const Less &less = Less()) : less(less) { insert(list); }
    tree(const tree &other) : random(other.random), less(other.less) {
        adopt(clone(other.top.child[0]), other.entries);
    }
    tree(tree &&other) noexcept : random(other.random), less(other.less) { swap(other); }
    ~tree() { destroy(top.child[0]); }
    tree &operator=(const tree &other) { return *this = tree(other); }
    tree &operator=(tree &&other) noexcept {
        clear();
        swap(other);
        return *this;
    }

    iterator begin() noexcept { return iterator(lowest); }
    iterator end() noexcept { return iterator(&top); }
    const_iterator begin() const noexcept { return const_iterator(lowest); }
    const_iterator end() const noexcept { return const_iterator(&top); }
    __WW_REVERSIBLE_CONTAINER

    size_t size() const noexcept { return entries; }
    bool empty() const noexcept { return entries == 0; }
    size_t max_size() const noexcept { return (~0ul >> 1) / sizeof(entry); }
    Less key_comp() const { return less; }
    void clear() noexcept {
        destroy(top.child[0]);
        adopt(nullptr, 0);
    }
    void swap(tree &other) noexcept {
        tree_link *root = top.child[0];
        size_t n = entries;
        adopt(other.top.child[0], other.entries);
        other.adopt(root, n);
        if constexpr (!__is_empty(Less) && std::is_move_assignable_v<Less>) std::swap(less, other.less);
    }

    template <class... Args> insert_result emplace(Args &&...args) {
        entry *added = new entry(std::in_place, static_cast<Args &&>(args)...);
        place where = place_of(key_at(added));
        if (where.equal) delete added;
        return result(where.equal ? where.equal : add(where, added), !where.equal);
    }
    template <class... Args> iterator emplace_hint(const_iterator, Args &&...args) {
        if constexpr (Unique) return emplace(static_cast<Args &&>(args)...).first;
        else return emplace(static_cast<Args &&>(args)...);
    }
    insert_result insert(const Value &value) { return emplace_at_key(key_of(value), value); }
    insert_result insert(Value &&value) {
        return emplace_at_key(key_of(value), static_cast<Value &&>(value));
    }
    iterator insert(const_iterator hint, const Value &value) { return emplace_hint(hint, value); }
    iterator insert(const_iterator hint, Value &&value) { return emplace_hint(hint, std::move(value)); }
    void insert(std::initializer_list<Value> list) {
        for (const Value &value : list) insert(value);
    }
    template <class It, class = category_of<It>> void insert(It from, It to) {
        for (; from != to; ++from) emplace(*from);
    }

    iterator erase(const_iterator where) {
        tree_link *next = where.link->after();
        delete static_cast<entry *>(unlink(where.link));
        return iterator(next);
    }
    iterator erase(const_iterator from, const_iterator to) {
        while (from != to) from = erase(from);
        return iterator(to.link);
    }
    size_t erase(const Key &key) {
        size_t before = entries;
        erase(lower_bound(key), upper_bound(key));
        return before - entries;
    }

    __WW_NODE_TRANSFER(tree_link)

#define __WW_LOOKUP(name, link) \
    iterator name(const Key &key) { return iterator(link(key)); } \
    const_iterator name(const Key &key) const { return const_iterator(link(key)); } \
    template <class K, class L = Less, class = typename L::is_transparent> iterator name(const K &key) { \
        return iterator(link(key)); \
    } \
    template <class K, class L = Less, class = typename L::is_transparent> \
    const_iterator name(const K &key) const { \
        return const_iterator(link(key)); \
    }
    __WW_LOOKUP(find, first_equal)
    __WW_LOOKUP(lower_bound, first_not_below)
    __WW_LOOKUP(upper_bound, first_above)
#undef __WW_LOOKUP
    std::pair<iterator, iterator> equal_range(const Key &key) { return {lower_bound(key), upper_bound(key)}; }
    std::pair<const_iterator, const_iterator> equal_range(const Key &key) const {
        return {lower_bound(key), upper_bound(key)};
    }
    size_t count(const Key &key) const {
        if constexpr (Unique) return first_equal(key) != &top;
        else return std::distance(lower_bound(key), upper_bound(key));
    }
    template <class K, class L = Less, class = typename L::is_transparent> size_t count(const K &key) const {
        return std::distance(const_iterator(first_not_below(key)), const_iterator(first_above(key)));
    }

  protected:
    static constexpr const char *missing_key = "map::at";

    // Builds an entry only if the key may be added.
    template <class... Args> insert_result emplace_at_key(const Key &key, Args &&...args) {
        place where = place_of(key);
        if (where.equal) return result(where.equal, false);
        return result(add(where, new entry(std::in_place, static_cast<Args &&>(args)...)), true);
    }
    static insert_result result(tree_link *link, bool added) {
        if constexpr (Unique) return insert_result(iterator(link), added);
        else return iterator(link);
    }
};

__WW_COMPARISON((class K, class V, class L, bool U), (tree<K, V, L, U>), ==,
                a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin()))
__WW_COMPARISON((class K, class V, class L, bool U), (tree<K, V, L, U>), <,
                std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()))
__WW_DERIVED_COMPARISONS((class K, class V, class L, bool U), (tree<K, V, L, U>))

} // namespace __ww
