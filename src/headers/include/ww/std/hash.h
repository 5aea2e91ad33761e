// std::hash, with the values that it has on Linux.
#pragma once
#include <cstring>
#include <type_traits>

namespace __ww {

// MurmurHash2, 64-bit variant A.
inline size_t hash_bytes(const void *start, size_t count) {
    const size_t multiplier = 0xc6a4a7935bd1e995ul;
    const char *bytes = static_cast<const char *>(start);
    size_t hash = 0xc70f6907ul ^ (count * multiplier), word;
    for (; count >= 8; count -= 8, bytes += 8) {
        ::memcpy(&word, bytes, 8);
        word *= multiplier;
        hash = (hash ^ (word ^ word >> 47) * multiplier) * multiplier;
    }
    if (count) {
        word = 0;
        ::memcpy(&word, bytes, count);
        hash = (hash ^ word) * multiplier;
    }
    hash = (hash ^ hash >> 47) * multiplier;
    return hash ^ hash >> 47;
}

template <class T, bool Hashable = std::is_scalar_v<T>> struct scalar_hash {
    size_t operator()(T value) const noexcept {
        if constexpr (std::is_floating_point_v<T>)
            return value == 0 ? 0 : hash_bytes(&value, sizeof value > 8 ? 10 : sizeof value);
        else return (size_t)value;
    }
};
template <class T> struct scalar_hash<T, false> {
    scalar_hash() = delete;
};

} // namespace __ww

namespace std {

template <class T> struct hash : __ww::scalar_hash<T> {};

} // namespace std
