// The members that map and unordered_map add to their tables.
#pragma once
#include <utility>
#include <ww/std/errors.h>

namespace __ww {

template <class Table, class Key, class Mapped> class keyed_access : public Table {
    using result = typename Table::insert_result;

  public:
    using mapped_type = Mapped;
    using Table::Table;
    using Table::operator=;

    Mapped &operator[](const Key &key) {
        return this->emplace_at_key(key, spread_second(), key).first->second;
    }
    Mapped &operator[](Key &&key) {
        return this->emplace_at_key(key, spread_second(), static_cast<Key &&>(key)).first->second;
    }
    Mapped &at(const Key &key) {
        auto found = this->find(key);
        if (found == this->end()) throw std::out_of_range(Table::missing_key);
        return found->second;
    }
    const Mapped &at(const Key &key) const { return const_cast<keyed_access *>(this)->at(key); }
    template <class... Args> result try_emplace(const Key &key, Args &&...args) {
        return this->emplace_at_key(key, spread_second(), key, static_cast<Args &&>(args)...);
    }
    template <class T> result insert_or_assign(const Key &key, T &&value) {
        result found = try_emplace(key, static_cast<T &&>(value));
        if (!found.second) found.first->second = static_cast<T &&>(value);
        return found;
    }
};

} // namespace __ww
