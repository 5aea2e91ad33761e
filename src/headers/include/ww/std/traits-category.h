// Type traits that ask what kind of type one type is.
#pragma once
#include <ww/std/traits-transform.h>

namespace __ww {

template <class T, class... Choices> constexpr bool is_one_of = (__is_same(T, Choices) || ...);

template <class T>
constexpr bool is_signed_integer = is_one_of<T, int, long, char, short, long long, signed char, wchar_t>;
template <class T>
constexpr bool is_unsigned_integer = is_one_of<T, unsigned, unsigned long, bool, unsigned char,
                                               unsigned short, unsigned long long, char16_t, char32_t>;

template <class T> constexpr bool is_pointer = false;
template <class T> constexpr bool is_pointer<T *> = true;
template <class T> constexpr bool is_member_pointer = false;
template <class T, class Class> constexpr bool is_member_pointer<T Class::*> = true;
template <class T> struct member_of {
    using type = void;
};
template <class T, class Class> struct member_of<T Class::*> {
    using type = T;
    using owner = Class;
};

} // namespace __ww

// Defines both forms of a trait from one expression in T.
#define __WW_TRAIT(name, ...) \
    template <class T> inline constexpr bool name##_v = __VA_ARGS__; \
    template <class T> struct name : integral_constant<bool, name##_v<T>> {};

namespace std {

__WW_TRAIT(is_const, false)
template <class T> inline constexpr bool is_const_v<const T> = true;
__WW_TRAIT(is_volatile, false)
template <class T> inline constexpr bool is_volatile_v<volatile T> = true;
__WW_TRAIT(is_array, false)
template <class T> inline constexpr bool is_array_v<T[]> = true;
template <class T, size_t N> inline constexpr bool is_array_v<T[N]> = true;
__WW_TRAIT(is_lvalue_reference, false)
template <class T> inline constexpr bool is_lvalue_reference_v<T &> = true;
__WW_TRAIT(is_rvalue_reference, false)
template <class T> inline constexpr bool is_rvalue_reference_v<T &&> = true;

__WW_TRAIT(is_reference, is_lvalue_reference_v<T> || is_rvalue_reference_v<T>)
__WW_TRAIT(is_void, __is_same(remove_cv_t<T>, void))
__WW_TRAIT(is_null_pointer, __is_same(remove_cv_t<T>, decltype(nullptr)))
__WW_TRAIT(is_integral, __ww::is_signed_integer<remove_cv_t<T>> || __ww::is_unsigned_integer<remove_cv_t<T>>)
__WW_TRAIT(is_floating_point, __ww::is_one_of<remove_cv_t<T>, float, double, long double>)
__WW_TRAIT(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
__WW_TRAIT(is_signed, __ww::is_signed_integer<remove_cv_t<T>> || is_floating_point_v<T>)
__WW_TRAIT(is_unsigned, __ww::is_unsigned_integer<remove_cv_t<T>>)
__WW_TRAIT(is_pointer, __ww::is_pointer<remove_cv_t<T>>)
__WW_TRAIT(is_enum, __is_enum(T))
__WW_TRAIT(is_union, __is_union(T))
__WW_TRAIT(is_class, __is_class(T))
// Only functions and references ignore const.
__WW_TRAIT(is_function, !is_const_v<const T> && !is_reference_v<T>)
__WW_TRAIT(is_member_pointer, __ww::is_member_pointer<remove_cv_t<T>>)
__WW_TRAIT(is_member_function_pointer, is_function_v<typename __ww::member_of<remove_cv_t<T>>::type>)
__WW_TRAIT(is_member_object_pointer, is_member_pointer_v<T> && !is_member_function_pointer_v<T>)
__WW_TRAIT(is_fundamental, is_arithmetic_v<T> || is_void_v<T> || is_null_pointer_v<T>)
__WW_TRAIT(is_compound, !is_fundamental_v<T>)
__WW_TRAIT(is_object, is_const_v<const T> && !is_void_v<T>)
__WW_TRAIT(is_scalar, is_object_v<T> && !__is_class(T) && !__is_union(T) && !is_array_v<T>)
__WW_TRAIT(is_empty, __is_empty(T))
__WW_TRAIT(is_polymorphic, __is_polymorphic(T))
__WW_TRAIT(is_abstract, __is_abstract(T))
__WW_TRAIT(is_final, __is_final(T))
__WW_TRAIT(is_aggregate, __is_aggregate(T))
__WW_TRAIT(is_trivial, __is_trivial(T))
__WW_TRAIT(is_trivially_copyable, __is_trivially_copyable(T))
__WW_TRAIT(is_standard_layout, __is_standard_layout(T))
__WW_TRAIT(is_pod, __is_pod(T))

template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);

template <class T> struct rank : integral_constant<size_t, 0> {};
template <class T> struct rank<T[]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T, size_t N> struct rank<T[N]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T> inline constexpr size_t rank_v = rank<T>::value;

template <class T, unsigned Axis = 0> struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned Axis>
struct extent<T[], Axis> : integral_constant<size_t, Axis == 0 ? 0 : extent<T, Axis - 1>::value> {};
template <class T, size_t N, unsigned Axis>
struct extent<T[N], Axis> : integral_constant<size_t, Axis == 0 ? N : extent<T, Axis - 1>::value> {};
template <class T, unsigned Axis = 0> inline constexpr size_t extent_v = extent<T, Axis>::value;

} // namespace std
