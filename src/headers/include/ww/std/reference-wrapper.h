// std::ref, std::invoke and the adaptors built on it.
#pragma once
#include <utility>

namespace std {

template <class F, class... Args> invoke_result_t<F, Args...> invoke(F &&f, Args &&...args) {
    return __ww::invoke(static_cast<F &&>(f), static_cast<Args &&>(args)...);
}

template <class T> class reference_wrapper {
    T *target;

  public:
    using type = T;
    reference_wrapper(T &target) noexcept : target(__builtin_addressof(target)) {}
    operator T &() const noexcept { return *target; }
    T &get() const noexcept { return *target; }
    template <class... Args> invoke_result_t<T &, Args...> operator()(Args &&...args) const {
        return __ww::invoke(*target, static_cast<Args &&>(args)...);
    }
};

template <class T> reference_wrapper<T> ref(T &target) noexcept { return target; }
template <class T> reference_wrapper<T> ref(reference_wrapper<T> target) noexcept { return target; }
template <class T> reference_wrapper<const T> cref(const T &target) noexcept { return target; }

template <class Member, class Class> auto mem_fn(Member Class::*member) noexcept {
    return [member](auto &&...args) -> decltype(auto) {
        return __ww::invoke(member, static_cast<decltype(args)>(args)...);
    };
}
template <class F> auto not_fn(F f) {
    return [f](auto &&...args) { return !__ww::invoke(f, static_cast<decltype(args)>(args)...); };
}

} // namespace std

namespace __ww {

template <class T> struct unwrapped<std::reference_wrapper<T>> {
    using type = T &;
};

} // namespace __ww
