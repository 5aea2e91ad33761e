// Type traits that ask what can be done with types: convert, construct, assign, call.
#pragma once
#include <ww/std/traits-category.h>

namespace __ww {

template <class T> void accept(T) noexcept;
template <class From, class To, class = void>
struct converts : std::bool_constant<std::is_void_v<From> && std::is_void_v<To>> {};
template <class From, class To>
struct converts<From, To, decltype(__ww::accept<To>(std::declval<From>()))> : std::true_type {};

template <class T, class = void> struct destructs : std::is_reference<T> {};
template <class T> struct destructs<T, decltype(std::declval<T &>().~T())> : std::true_type {};

template <bool Possible, class T, class... Args> struct constructs_quietly : std::false_type {};
template <class T, class... Args>
struct constructs_quietly<true, T, Args...> : std::bool_constant<noexcept(T(std::declval<Args>()...))> {};
template <bool Possible, class To, class From> struct assigns_quietly : std::false_type {};
template <class To, class From>
struct assigns_quietly<true, To, From>
    : std::bool_constant<noexcept(std::declval<To>() = std::declval<From>())> {};

// The object that a member pointer applies to: given directly, by pointer, or by std::ref.
template <class Class, class T> constexpr decltype(auto) object_of(T &&object) {
    if constexpr (__is_base_of(Class, bare<T>)) return static_cast<T &&>(object);
    else if constexpr (converts<T, const Class &>::value) return object.get();
    else return *object;
}

template <class F, class... Args>
constexpr auto invoke(F &&f, Args &&...args)
    -> decltype(static_cast<F &&>(f)(static_cast<Args &&>(args)...)) {
    return static_cast<F &&>(f)(static_cast<Args &&>(args)...);
}
template <class Member, class Class, class T, class... Args,
          std::enable_if_t<std::is_function_v<Member>, int> = 0>
constexpr auto invoke(Member Class::*method, T &&object, Args &&...args)
    -> decltype((__ww::object_of<Class>(static_cast<T &&>(object)).*method)(static_cast<Args &&>(args)...)) {
    return (__ww::object_of<Class>(static_cast<T &&>(object)).*method)(static_cast<Args &&>(args)...);
}
template <class Member, class Class, class T, std::enable_if_t<!std::is_function_v<Member>, int> = 0>
constexpr decltype(auto) invoke(Member Class::*field, T &&object) {
    return (__ww::object_of<Class>(static_cast<T &&>(object)).*field);
}

template <class Void, class F, class... Args> struct call_result {
    static constexpr bool valid = false;
    template <class R> static constexpr bool yields = false;
};
template <class F, class... Args>
struct call_result<std::void_t<decltype(__ww::invoke(std::declval<F>(), std::declval<Args>()...))>, F,
                   Args...> {
    using type = decltype(__ww::invoke(std::declval<F>(), std::declval<Args>()...));
    static constexpr bool valid = true;
    template <class R> static constexpr bool yields = std::is_void_v<R> || converts<type, R>::value;
};

} // namespace __ww

namespace std {

template <class A, class B> inline constexpr bool is_same_v = __is_same(A, B);
template <class A, class B> struct is_same : bool_constant<__is_same(A, B)> {};
template <class Base, class Derived> inline constexpr bool is_base_of_v = __is_base_of(Base, Derived);
template <class Base, class Derived> struct is_base_of : bool_constant<__is_base_of(Base, Derived)> {};
template <class From, class To> inline constexpr bool is_convertible_v = __ww::converts<From, To>::value;
template <class From, class To> struct is_convertible : bool_constant<is_convertible_v<From, To>> {};

template <class T, class... Args> inline constexpr bool is_constructible_v = __is_constructible(T, Args...);
template <class T, class... Args> struct is_constructible : bool_constant<__is_constructible(T, Args...)> {};
template <class T, class... Args>
inline constexpr bool is_nothrow_constructible_v =
    __ww::constructs_quietly<__is_constructible(T, Args...), T, Args...>::value;
template <class T, class... Args>
struct is_nothrow_constructible : bool_constant<is_nothrow_constructible_v<T, Args...>> {};
template <class To, class From> inline constexpr bool is_assignable_v = __is_assignable(To, From);
template <class To, class From> struct is_assignable : bool_constant<__is_assignable(To, From)> {};
template <class To, class From>
inline constexpr bool is_nothrow_assignable_v =
    __ww::assigns_quietly<__is_assignable(To, From), To, From>::value;
template <class To, class From>
struct is_nothrow_assignable : bool_constant<is_nothrow_assignable_v<To, From>> {};

__WW_TRAIT(is_default_constructible, __is_constructible(T))
__WW_TRAIT(is_copy_constructible, __is_constructible(T, add_lvalue_reference_t<const T>))
__WW_TRAIT(is_move_constructible, __is_constructible(T, add_rvalue_reference_t<T>))
__WW_TRAIT(is_copy_assignable, __is_assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>))
__WW_TRAIT(is_move_assignable, __is_assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>))
__WW_TRAIT(is_destructible, __ww::destructs<remove_all_extents_t<T>>::value)
__WW_TRAIT(is_trivially_destructible, is_destructible_v<T> &&__has_trivial_destructor(T))
__WW_TRAIT(is_trivially_default_constructible, __is_trivial(T) && __is_constructible(T))
__WW_TRAIT(is_trivially_copy_constructible, __is_trivially_copyable(T) && is_copy_constructible_v<T>)
__WW_TRAIT(is_trivially_move_constructible, __is_trivially_copyable(T) && is_move_constructible_v<T>)
__WW_TRAIT(is_trivially_copy_assignable, __is_trivially_copyable(T) && is_copy_assignable_v<T>)
__WW_TRAIT(is_trivially_move_assignable, __is_trivially_copyable(T) && is_move_assignable_v<T>)
__WW_TRAIT(is_swappable, is_move_constructible_v<T> &&is_move_assignable_v<T>)
__WW_TRAIT(is_nothrow_default_constructible, is_nothrow_constructible_v<T>)
__WW_TRAIT(is_nothrow_copy_constructible, is_nothrow_constructible_v<T, const T &>)
__WW_TRAIT(is_nothrow_move_constructible, is_nothrow_constructible_v<T, T &&>)
__WW_TRAIT(is_nothrow_copy_assignable, is_nothrow_assignable_v<T &, const T &>)
__WW_TRAIT(is_nothrow_move_assignable, is_nothrow_assignable_v<T &, T &&>)

template <class F, class... Args> struct invoke_result : __ww::call_result<void, F, Args...> {};
template <class F, class... Args> using invoke_result_t = typename __ww::call_result<void, F, Args...>::type;
template <class Call> struct result_of;
template <class F, class... Args> struct result_of<F(Args...)> : __ww::call_result<void, F, Args...> {};
template <class Call> using result_of_t = typename result_of<Call>::type;
template <class F, class... Args>
inline constexpr bool is_invocable_v = __ww::call_result<void, F, Args...>::valid;
template <class F, class... Args> struct is_invocable : bool_constant<is_invocable_v<F, Args...>> {};
template <class R, class F, class... Args>
inline constexpr bool is_invocable_r_v = __ww::call_result<void, F, Args...>::template yields<R>;
template <class R, class F, class... Args>
struct is_invocable_r : bool_constant<is_invocable_r_v<R, F, Args...>> {};

template <class... Traits> struct conjunction : true_type {};
template <class First, class... Rest>
struct conjunction<First, Rest...> : conditional_t<bool(First::value), conjunction<Rest...>, First> {};
template <class... Traits> struct disjunction : false_type {};
template <class First, class... Rest>
struct disjunction<First, Rest...> : conditional_t<bool(First::value), First, disjunction<Rest...>> {};
template <class... Traits> inline constexpr bool conjunction_v = conjunction<Traits...>::value;
template <class... Traits> inline constexpr bool disjunction_v = disjunction<Traits...>::value;
__WW_TRAIT(negation, !bool(T::value))

template <class T>
struct [[ww::unsupported("std::has_virtual_destructor")]] has_virtual_destructor : false_type {};

} // namespace std
