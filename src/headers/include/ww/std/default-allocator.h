// For the containers that name an allocator, as generic code expects, but run only with the default one.
#pragma once

namespace std {
template <class T> struct allocator;
}

namespace __ww {

template <class T> constexpr bool is_default(std::allocator<T> **) { return true; }
[[ww::unsupported("a custom allocator in any container but std::vector")]] constexpr bool is_default(void *) {
    return true;
}

} // namespace __ww

#define __WW_DEFAULT_ALLOCATOR_ONLY static_assert(__ww::is_default(static_cast<Alloc **>(nullptr)));
