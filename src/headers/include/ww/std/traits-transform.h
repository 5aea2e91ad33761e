// Type traits that yield a type, and the constants that the other traits derive from.
#pragma once
#include <cstddef>

namespace std {

template <class T, T Value> struct integral_constant {
    static constexpr T value = Value;
    using value_type = T;
    using type = integral_constant;
    __host__ __device__ constexpr operator T() const noexcept { return Value; }
    __host__ __device__ constexpr T operator()() const noexcept { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;

template <class...> using void_t = void;

template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
    using type = T;
};
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <bool, class Then, class Else> struct conditional {
    using type = Then;
};
template <class Then, class Else> struct conditional<false, Then, Else> {
    using type = Else;
};
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class T> struct remove_const {
    using type = T;
};
template <class T> struct remove_const<const T> {
    using type = T;
};
template <class T> struct remove_volatile {
    using type = T;
};
template <class T> struct remove_volatile<volatile T> {
    using type = T;
};
template <class T> struct remove_cv {
    using type = T;
};
template <class T> struct remove_cv<const T> {
    using type = T;
};
template <class T> struct remove_cv<volatile T> {
    using type = T;
};
template <class T> struct remove_cv<const volatile T> {
    using type = T;
};
template <class T> struct remove_reference {
    using type = T;
};
template <class T> struct remove_reference<T &> {
    using type = T;
};
template <class T> struct remove_reference<T &&> {
    using type = T;
};
template <class T> struct remove_pointer {
    using type = T;
};
template <class T> struct remove_pointer<T *> {
    using type = T;
};
template <class T> struct remove_pointer<T *const> {
    using type = T;
};
template <class T> struct remove_extent {
    using type = T;
};
template <class T> struct remove_extent<T[]> {
    using type = T;
};
template <class T, size_t N> struct remove_extent<T[N]> {
    using type = T;
};
template <class T> struct remove_all_extents {
    using type = T;
};
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t N> struct remove_all_extents<T[N]> : remove_all_extents<T> {};

template <class T> struct add_const {
    using type = const T;
};
template <class T> struct add_volatile {
    using type = volatile T;
};
template <class T> struct add_cv {
    using type = const volatile T;
};
template <class T> struct add_pointer {
    using type = typename remove_reference<T>::type *;
};
template <class T> struct add_lvalue_reference {
    using type = T &;
};
template <> struct add_lvalue_reference<void> {
    using type = void;
};
template <> struct add_lvalue_reference<const void> {
    using type = const void;
};
template <class T> struct add_rvalue_reference {
    using type = T &&;
};
template <> struct add_rvalue_reference<void> {
    using type = void;
};
template <> struct add_rvalue_reference<const void> {
    using type = const void;
};
template <class T> struct underlying_type {
    using type = __underlying_type(T);
};

template <class T> typename add_rvalue_reference<T>::type declval() noexcept;

} // namespace std

namespace __ww {

using std::ptrdiff_t;
using std::size_t;

template <class T> using bare = typename std::remove_cv<typename std::remove_reference<T>::type>::type;

// Keeps a parameter out of template argument deduction.
template <class T> struct identity {
    using type = T;
};

template <class T> struct decayed {
    using type = typename std::remove_cv<T>::type;
};
template <class T> struct decayed<T[]> {
    using type = T *;
};
template <class T, size_t N> struct decayed<T[N]> {
    using type = T *;
};
template <class R, class... Args> struct decayed<R(Args...)> {
    using type = R (*)(Args...);
};
template <class R, class... Args> struct decayed<R(Args..., ...)> {
    using type = R (*)(Args..., ...);
};

template <size_t Bytes> struct integers_of;
template <> struct integers_of<1> {
    using with_sign = signed char;
    using without_sign = unsigned char;
};
template <> struct integers_of<2> {
    using with_sign = short;
    using without_sign = unsigned short;
};
template <> struct integers_of<4> {
    using with_sign = int;
    using without_sign = unsigned;
};
template <> struct integers_of<8> {
    using with_sign = long;
    using without_sign = unsigned long;
};

template <class T> struct integers_like : integers_of<sizeof(T)> {};
template <> struct integers_like<long long> {
    using with_sign = long long;
    using without_sign = unsigned long long;
};
template <> struct integers_like<unsigned long long> : integers_like<long long> {};
template <class T> struct integers_like<const T> {
    using with_sign = const typename integers_like<T>::with_sign;
    using without_sign = const typename integers_like<T>::without_sign;
};

template <class A, class B, class = void> struct common_pair {};
template <class A, class B>
struct common_pair<A, B, std::void_t<decltype(true ? std::declval<A>() : std::declval<B>())>> {
    using type = bare<decltype(true ? std::declval<A>() : std::declval<B>())>;
};

} // namespace __ww

namespace std {

template <class T> struct decay {
    using type = typename __ww::decayed<typename remove_reference<T>::type>::type;
};
template <class T> struct make_signed {
    using type = typename __ww::integers_like<T>::with_sign;
};
template <class T> struct make_unsigned {
    using type = typename __ww::integers_like<T>::without_sign;
};

#define __WW_ALIAS(name) template <class T> using name##_t = typename name<T>::type;
__WW_ALIAS(remove_const)
__WW_ALIAS(remove_volatile)
__WW_ALIAS(remove_cv)
__WW_ALIAS(remove_reference)
__WW_ALIAS(remove_pointer)
__WW_ALIAS(remove_extent)
__WW_ALIAS(remove_all_extents)
__WW_ALIAS(add_const)
__WW_ALIAS(add_volatile)
__WW_ALIAS(add_cv)
__WW_ALIAS(add_pointer)
__WW_ALIAS(add_lvalue_reference)
__WW_ALIAS(add_rvalue_reference)
__WW_ALIAS(underlying_type)
__WW_ALIAS(decay)
__WW_ALIAS(make_signed)
__WW_ALIAS(make_unsigned)
#undef __WW_ALIAS

template <class... Ts> struct common_type {};
template <class T> struct common_type<T> {
    using type = decay_t<T>;
};
template <class A, class B> struct common_type<A, B> : __ww::common_pair<decay_t<A>, decay_t<B>> {};
template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : common_type<typename common_type<A, B>::type, C, Rest...> {};
template <class... Ts> using common_type_t = typename common_type<Ts...>::type;

template <size_t Bytes, size_t Alignment = 16> struct aligned_storage {
    struct type {
        alignas(Alignment) unsigned char bytes[Bytes];
    };
};
template <size_t Bytes, size_t Alignment = 16>
using aligned_storage_t = typename aligned_storage<Bytes, Alignment>::type;

} // namespace std
