// The table under the unordered containers. Programs print its iteration order, so that is Linux's: one
// list holds every entry, bucket by bucket, and a new entry goes first in its bucket, or first of all.
#pragma once
#include <iosfwd>
#include <ww/std/allocator.h>
#include <ww/std/function-objects.h>
#include <ww/std/hash-buckets.h>
#include <ww/std/hash.h>
#include <ww/std/node-iterator.h>

namespace __ww {

struct hash_link {
    using category = std::forward_iterator_tag;
    hash_link *next = nullptr;
    size_t code = 0;
    bool has_value = false;
    hash_link *after() const { return next; }
};

// The part that does not depend on the element type.
class hash_buckets {
  protected:
    hash_link head;
    // For each bucket, the link before its first entry, or null. Allocated with the first entry.
    hash_link **leads = nullptr;
    size_t buckets = 1, entries = 0;
    // Passing this many entries reconsiders the bucket count. It is 0 until one has been chosen.
    size_t threshold = 0;
    float load_limit = 1;

    void put_after(hash_link *lead, hash_link *link) {
        link->next = lead->next;
        lead->next = link;
        if (link->next && link->next->code % buckets != link->code % buckets)
            leads[link->next->code % buckets] = link;
    }
    void put_first(hash_link *link) {
        hash_link *&lead = leads[link->code % buckets];
        if (!lead) lead = &head;
        put_after(lead, link);
    }
    hash_link *unlink(hash_link *link) {
        size_t bucket = link->code % buckets;
        hash_link *lead = leads[bucket], *next = link->next;
        while (lead->next != link) lead = lead->next;
        if (!next || next->code % buckets != bucket) {
            if (next) leads[next->code % buckets] = lead;
            if (leads[bucket] == lead) leads[bucket] = nullptr;
        }
        lead->next = next;
        entries--;
        return link;
    }
    void reset_buckets(size_t n) {
        ::operator delete(leads);
        leads = std::allocator<hash_link *>().allocate(n);
        ::memset(leads, 0, n * sizeof *leads);
        buckets = n;
        head.next = nullptr;
    }
    // Where equal keys are allowed, neighbours that stay in one bucket keep their order.
    void redistribute(size_t n, bool unique) {
        hash_link *link = head.next, *previous = nullptr;
        reset_buckets(n);
        threshold = n == 1 ? 0 : size_t(n * double(load_limit));
        while (link) {
            hash_link *next = link->next;
            if (!unique && previous && previous->code % n == link->code % n) put_after(previous, link);
            else put_first(link);
            previous = link;
            link = next;
        }
    }
    void make_room(size_t added, bool unique) {
        size_t wanted = entries + added;
        if (wanted <= threshold) return;
        double needed = (threshold == 0 && wanted < 11 ? 11 : wanted) / double(load_limit);
        if (needed >= buckets)
            redistribute(bucket_count_from(std::max(size_t(needed) + 1, 2 * buckets)), unique);
        else threshold = size_t(buckets * double(load_limit));
    }
    size_t buckets_for(size_t n) const {
        double needed = n / double(load_limit);
        return size_t(needed) + (size_t(needed) < needed);
    }
    void swap_buckets(hash_buckets &other) {
        std::swap(*this, other);
        if (head.next) leads[head.next->code % buckets] = &head;
        if (other.head.next) other.leads[other.head.next->code % other.buckets] = &other.head;
    }

  public:
    size_t size() const noexcept { return entries; }
    bool empty() const noexcept { return entries == 0; }
    size_t bucket_count() const noexcept { return buckets; }
    size_t bucket_size(size_t bucket) const {
        size_t n = 0;
        if (entries && leads[bucket])
            for (hash_link *at = leads[bucket]->next; at && at->code % buckets == bucket; at = at->next) n++;
        return n;
    }
    float load_factor() const noexcept { return float(entries) / float(buckets); }
    float max_load_factor() const noexcept { return load_limit; }
    void max_load_factor(float limit) {
        load_limit = limit;
        threshold = 0;
    }
};

template <class Key, class Value, class Hash, class Equal, bool Unique>
class hash_table : public hash_buckets {
    using entry = node<hash_link, Value>;
    static constexpr bool is_set = __is_same(Key, Value);

    mutable Hash hash;
    mutable Equal equal;

    static const Key &key_of(const Value &value) {
        if constexpr (is_set) return value;
        else return value.first;
    }
    static const Key &key_at(hash_link *link) { return key_of(static_cast<entry *>(link)->value); }

    hash_link *link_before(const Key &key, size_t code) const {
        size_t bucket = code % buckets;
        if (!entries || !leads[bucket]) return nullptr;
        for (hash_link *lead = leads[bucket], *at; (at = lead->next); lead = at) {
            if (at->code == code ? equal(key, key_at(at)) : false) return lead;
            if (at->code % buckets != bucket) break;
        }
        return nullptr;
    }
    hash_link *first_equal(const Key &key) const {
        hash_link *lead = link_before(key, hash(key));
        return lead ? lead->next : nullptr;
    }
    hash_link *past_equal(const Key &key) const {
        hash_link *at = first_equal(key);
        while (at && equal(key, key_at(at))) at = at->next;
        return at;
    }
    hash_link *relink(hash_link *link) { return add(link, hash(key_at(link))); }
    hash_link *add(hash_link *link, size_t code) {
        link->code = code;
        make_room(1, Unique);
        hash_link *lead = Unique ? nullptr : link_before(key_at(link), code);
        // A small table of strings is searched linearly on Linux, and puts a duplicate second.
        if (lead && __is_same(Hash, std::hash<std::string>) && entries <= 20) lead = lead->next;
        if (lead) put_after(lead, link);
        else put_first(link);
        entries++;
        return link;
    }

  public:
    __WW_CONTAINER_TYPES(Value)
    using key_type = Key;
    using hasher = Hash;
    using key_equal = Equal;
    using const_iterator = node_iterator<hash_link, const Value>;
    using iterator = node_iterator<hash_link, std::conditional_t<is_set, const Value, Value>>;
    using insert_result = std::conditional_t<Unique, std::pair<iterator, bool>, iterator>;

    hash_table() : hash(), equal() {}
    explicit hash_table(size_t n, const Hash &hash = Hash(), const Equal &equal = Equal())
        : hash(hash), equal(equal) {
        if (n) redistribute(bucket_count_from(n), Unique);
    }
    template <class It, class = category_of<It>>
    hash_table(It from, It to, size_t n = 0, const Hash &hash = Hash(), const Equal &equal = Equal())
        : hash(hash), equal(equal) {
        if constexpr (!Unique && is_forward<It>) n = std::max<size_t>(n, std::distance(from, to));
        if (n) redistribute(bucket_count_from(n), Unique);
        for (; from != to; ++from) emplace(*from);
    }
    hash_table(std::initializer_list<Value> list, size_t n = 0, const Hash &hash = Hash(),
               const Equal &equal = Equal())
        : hash_table(list.begin(), list.end(), n, hash, equal) {}
    hash_table(const hash_table &other) : hash_buckets(other), hash(other.hash), equal(other.equal) {
        leads = nullptr;
        reset_buckets(buckets);
        hash_link *last = &head;
        for (const_iterator at = other.begin(); at.link; ++at, last = last->next) {
            last->next = new entry(std::in_place, *at);
            last->next->code = at.link->code;
            if (!leads[at.link->code % buckets]) leads[at.link->code % buckets] = last;
        }
    }
    hash_table(hash_table &&other) noexcept : hash(other.hash), equal(other.equal) { swap_buckets(other); }
    ~hash_table() {
        clear();
        ::operator delete(leads);
    }
    hash_table &operator=(const hash_table &other) {
        hash_table(other).swap(*this);
        return *this;
    }
    hash_table &operator=(hash_table &&other) noexcept {
        hash_table(std::move(other)).swap(*this);
        return *this;
    }

    // Keeps the buckets that it has, if they are enough.
    hash_table &operator=(std::initializer_list<Value> list) {
        clear();
        if (buckets < buckets_for(list.size())) rehash(buckets_for(list.size()));
        insert(list);
        return *this;
    }

    iterator begin() noexcept { return iterator(head.next); }
    iterator end() noexcept { return iterator(); }
    const_iterator begin() const noexcept { return const_iterator(head.next); }
    const_iterator end() const noexcept { return const_iterator(); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }

    iterator begin(size_t bucket) const {
        return iterator(entries && leads[bucket] ? leads[bucket]->next : nullptr);
    }
    iterator end(size_t bucket) const { return std::next(begin(bucket), bucket_size(bucket)); }

    size_t max_size() const noexcept { return (~0ul >> 1) / sizeof(entry); }
    Hash hash_function() const { return hash; }
    Equal key_eq() const { return equal; }
    size_t bucket(const Key &key) const { return hash(key) % buckets; }
    void rehash(size_t n) {
        n = bucket_count_from(std::max(n, buckets_for(entries + 1)));
        if (n != buckets) redistribute(n, Unique);
    }
    void reserve(size_t n) { rehash(buckets_for(n)); }
    void clear() noexcept {
        if (!entries) return;
        while (head.next) delete static_cast<entry *>(std::exchange(head.next, head.next->next));
        ::memset(leads, 0, buckets * sizeof *leads);
        entries = 0;
    }
    void swap(hash_table &other) noexcept {
        swap_buckets(other);
        if constexpr (!__is_empty(Hash) && std::is_move_assignable_v<Hash>) std::swap(hash, other.hash);
        if constexpr (!__is_empty(Equal) && std::is_move_assignable_v<Equal>) std::swap(equal, other.equal);
    }

    template <class... Args> insert_result emplace(Args &&...args) {
        entry *added = new entry(std::in_place, static_cast<Args &&>(args)...);
        size_t code = hash(key_at(added));
        hash_link *lead = Unique ? link_before(key_at(added), code) : nullptr;
        if (lead) delete added;
        return result(lead ? lead->next : add(added, code), !lead);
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
    void insert(std::initializer_list<Value> list) { insert(list.begin(), list.end()); }
    template <class It, class = category_of<It>> void insert(It from, It to) {
        if constexpr (!Unique && is_forward<It>) make_room(std::distance(from, to), Unique);
        for (; from != to; ++from) emplace(*from);
    }

    __WW_NODE_TRANSFER(hash_link)

    iterator erase(const_iterator where) {
        hash_link *next = where.link->next;
        delete static_cast<entry *>(unlink(where.link));
        return iterator(next);
    }
    iterator erase(const_iterator from, const_iterator to) {
        while (from != to) from = erase(from);
        return iterator(to.link);
    }
    size_t erase(const Key &key) {
        size_t before = entries;
        erase(const_iterator(first_equal(key)), const_iterator(past_equal(key)));
        return before - entries;
    }

    iterator find(const Key &key) { return iterator(first_equal(key)); }
    const_iterator find(const Key &key) const { return const_iterator(first_equal(key)); }
    std::pair<iterator, iterator> equal_range(const Key &key) {
        return {find(key), iterator(past_equal(key))};
    }
    std::pair<const_iterator, const_iterator> equal_range(const Key &key) const {
        return {find(key), const_iterator(past_equal(key))};
    }
    size_t count(const Key &key) const {
        if constexpr (Unique) return link_before(key, hash(key)) != nullptr;
        else return std::distance(find(key), const_iterator(past_equal(key)));
    }

    bool operator==(const hash_table &other) const {
        for (const Value &value : *this)
            if (occurrences(value) != other.occurrences(value)) return false;
        return entries == other.entries;
    }
    bool operator!=(const hash_table &other) const { return !(*this == other); }

  protected:
    static constexpr const char *missing_key = "unordered_map::at";

    // Builds an entry only if the key may be added.
    template <class... Args> insert_result emplace_at_key(const Key &key, Args &&...args) {
        size_t code = hash(key);
        hash_link *lead = Unique ? link_before(key, code) : nullptr;
        if (lead) return result(lead->next, false);
        return result(add(new entry(std::in_place, static_cast<Args &&>(args)...), code), true);
    }
    static insert_result result(hash_link *link, bool added) {
        if constexpr (Unique) return insert_result(iterator(link), added);
        else return iterator(link);
    }
    size_t occurrences(const Value &value) const {
        size_t n = 0;
        for (auto range = equal_range(key_of(value)); range.first != range.second; ++range.first)
            n += *range.first == value;
        return n;
    }
};

} // namespace __ww
