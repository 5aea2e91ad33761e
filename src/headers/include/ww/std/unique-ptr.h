// std::unique_ptr.
#pragma once
#include <utility>

namespace std {

template <class T> struct default_delete {
    default_delete() = default;
    template <class U> default_delete(const default_delete<U> &) noexcept {}
    void operator()(T *pointer) const { delete pointer; }
};
template <class T> struct default_delete<T[]> {
    void operator()(T *pointer) const { delete[] pointer; }
};

} // namespace std

namespace __ww {

// An empty deleter takes no room.
template <class Deleter, bool Empty = __is_empty(Deleter) && !__is_final(Deleter)> struct deleter_holder {
    Deleter held;
    deleter_holder() : held() {}
    template <class D> deleter_holder(std::in_place_t, D &&deleter) : held(static_cast<D &&>(deleter)) {}
    Deleter &deleter() { return held; }
};
template <class Deleter> struct deleter_holder<Deleter, true> : Deleter {
    deleter_holder() : Deleter() {}
    template <class D> deleter_holder(std::in_place_t, D &&deleter) : Deleter(static_cast<D &&>(deleter)) {}
    Deleter &deleter() { return *this; }
};

template <class T, class Deleter, class = void> struct owned_pointer {
    using type = T *;
};
template <class T, class Deleter> struct owned_pointer<T, Deleter, std::void_t<typename Deleter::pointer>> {
    using type = typename Deleter::pointer;
};

} // namespace __ww

// Compares two smart pointers of one family, or one with nullptr, by the addresses they hold.
#define __WW_POINTER_COMPARISON(Smart, op) \
    template <class... A, class... B> bool operator op(const Smart<A...> &a, const Smart<B...> &b) { \
        return a.get() op b.get(); \
    } \
    template <class... A> bool operator op(const Smart<A...> &a, nullptr_t) { return bool(a) op false; } \
    template <class... B> bool operator op(nullptr_t, const Smart<B...> &b) { return false op bool(b); }

namespace std {

template <class T, class Deleter = default_delete<T>> class unique_ptr : __ww::deleter_holder<Deleter> {
    using holder = __ww::deleter_holder<Deleter>;

  public:
    using element_type = remove_extent_t<T>;
    using deleter_type = Deleter;
    using pointer = typename __ww::owned_pointer<element_type, Deleter>::type;

    unique_ptr() noexcept : target() {}
    unique_ptr(nullptr_t) noexcept : target() {}
    explicit unique_ptr(pointer target) noexcept : target(target) {}
    unique_ptr(pointer target, Deleter deleter) noexcept
        : holder(in_place, static_cast<Deleter &&>(deleter)), target(target) {}
    unique_ptr(unique_ptr &&other) noexcept
        : holder(in_place, static_cast<Deleter &&>(other.get_deleter())), target(other.release()) {}
    template <class U, class E, enable_if_t<is_convertible_v<U *, T *>, int> = 0>
    unique_ptr(unique_ptr<U, E> &&other) noexcept
        : holder(in_place, static_cast<E &&>(other.get_deleter())), target(other.release()) {}
    unique_ptr(const unique_ptr &) = delete;
    ~unique_ptr() {
        if (target) get_deleter()(target);
    }

    unique_ptr &operator=(unique_ptr &&other) noexcept {
        if constexpr (__is_empty(Deleter)) {
            reset(other.release());
        } else {
            Deleter deleter = static_cast<Deleter &&>(other.get_deleter());
            reset(other.release());
            get_deleter() = static_cast<Deleter &&>(deleter);
        }
        return *this;
    }
    unique_ptr &operator=(nullptr_t) noexcept {
        reset();
        return *this;
    }
    unique_ptr &operator=(const unique_ptr &) = delete;

    pointer get() const noexcept { return target; }
    Deleter &get_deleter() const noexcept { return const_cast<unique_ptr *>(this)->deleter(); }
    explicit operator bool() const noexcept { return target != pointer(); }
    add_lvalue_reference_t<element_type> operator*() const { return *target; }
    pointer operator->() const noexcept { return target; }
    template <class U = T, enable_if_t<is_array_v<U>, int> = 0>
    remove_extent_t<U> &operator[](size_t i) const {
        return target[i];
    }

    pointer release() noexcept {
        pointer old = target;
        target = pointer();
        return old;
    }
    void reset(pointer replacement = pointer()) noexcept {
        pointer old = target;
        target = replacement;
        if (old) get_deleter()(old);
    }
    void swap(unique_ptr &other) noexcept { std::swap(*this, other); }

  private:
    pointer target;
};

template <class T, class... Args> unique_ptr<T> make_unique(Args &&...args) {
    if constexpr (is_array_v<T>) return unique_ptr<T>(new remove_extent_t<T>[(size_t(args), ...)]());
    else return unique_ptr<T>(new T(static_cast<Args &&>(args)...));
}

__WW_POINTER_COMPARISON(unique_ptr, ==)
__WW_POINTER_COMPARISON(unique_ptr, !=)
__WW_POINTER_COMPARISON(unique_ptr, <)

} // namespace std
