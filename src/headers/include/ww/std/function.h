// std::function.
#pragma once
#include <new>
#include <ww/std/reference-wrapper.h>

namespace std {

class bad_function_call : public exception {
  public:
    const char *what() const noexcept override { return "bad_function_call"; }
};

template <class Signature> class function;
template <class R, class... Args> class function<R(Args...)> {
    void *callable = nullptr;
    R (*call)(void *, Args &&...) = nullptr;
    // Copies the callable, or destroys it.
    void *(*manage)(void *, bool copy) = nullptr;

    template <class F> static R call_as(void *callable, Args &&...args) {
        F &f = *static_cast<F *>(callable);
        if constexpr (is_member_pointer_v<F>)
            return static_cast<R>(__ww::invoke(f, static_cast<Args &&>(args)...));
        else return static_cast<R>(f(static_cast<Args &&>(args)...));
    }
    template <class F> static void *manage_as(void *callable, bool copy) {
        if (copy) return new F(*static_cast<const F *>(callable));
        delete static_cast<F *>(callable);
        return nullptr;
    }

  public:
    using result_type = R;

    function() noexcept {}
    function(nullptr_t) noexcept {}
    template <class F, enable_if_t<!__is_same(F, function), int> = 0,
              enable_if_t<is_invocable_r_v<R, F &, Args...>, int> = 0>
    function(F f) {
        if constexpr (!__is_class(F)) {
            if (f == nullptr) return;
        }
        callable = new F(std::move(f));
        call = &call_as<F>;
        manage = &manage_as<F>;
    }
    function(const function &other)
        : callable(other.callable ? other.manage(other.callable, true) : nullptr),
          call(other.call),
          manage(other.manage) {}
    function(function &&other) noexcept { swap(other); }
    ~function() {
        if (callable) manage(callable, false);
    }
    function &operator=(function other) noexcept {
        swap(other);
        return *this;
    }
    void swap(function &other) noexcept {
        std::swap(callable, other.callable);
        std::swap(call, other.call);
        std::swap(manage, other.manage);
    }

    R operator()(Args... args) const {
        if (!callable) throw bad_function_call();
        return call(callable, static_cast<Args &&>(args)...);
    }
    explicit operator bool() const noexcept { return callable != nullptr; }
    template <class F> F *target() const noexcept {
        return manage == &manage_as<F> ? static_cast<F *>(callable) : nullptr;
    }
    friend bool operator==(const function &f, nullptr_t) noexcept { return !f; }
    friend bool operator==(nullptr_t, const function &f) noexcept { return !f; }
    friend bool operator!=(const function &f, nullptr_t) noexcept { return bool(f); }
    friend bool operator!=(nullptr_t, const function &f) noexcept { return bool(f); }
};

} // namespace std

namespace __ww {

template <class Method> struct signature_of;
template <class R, class Class, class... Args> struct signature_of<R (Class::*)(Args...)> {
    using type = R(Args...);
};
template <class R, class Class, class... Args> struct signature_of<R (Class::*)(Args...) const> {
    using type = R(Args...);
};

} // namespace __ww

namespace std {

template <class R, class... Args> function(R (*)(Args...)) -> function<R(Args...)>;
template <class F> function(F) -> function<typename __ww::signature_of<decltype(&F::operator())>::type>;

} // namespace std
