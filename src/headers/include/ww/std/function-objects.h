// The operators as function objects.
#pragma once
#include <utility>

namespace __ww {

struct unchanged {
    template <class T> constexpr T &&operator()(T &&value) const { return static_cast<T &&>(value); }
};

} // namespace __ww

namespace std {

template <class Argument, class Result> struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};
template <class First, class Second, class Result> struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

#define __WW_BINARY(name, Result, op) \
    template <class T = void> struct name : binary_function<T, T, Result> { \
        constexpr Result operator()(const T &a, const T &b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        using is_transparent = void; \
        template <class A, class B> constexpr auto operator()(A &&a, B &&b) const { \
            return static_cast<A &&>(a) op static_cast<B &&>(b); \
        } \
    };
#define __WW_UNARY(name, Result, op) \
    template <class T = void> struct name : unary_function<T, Result> { \
        constexpr Result operator()(const T &a) const { return op a; } \
    }; \
    template <> struct name<void> { \
        template <class A> constexpr auto operator()(A &&a) const { return op static_cast<A &&>(a); } \
    };

__WW_BINARY(plus, T, +)
__WW_BINARY(minus, T, -)
__WW_BINARY(multiplies, T, *)
__WW_BINARY(divides, T, /)
__WW_BINARY(modulus, T, %)
__WW_BINARY(bit_and, T, &)
__WW_BINARY(bit_or, T, |)
__WW_BINARY(bit_xor, T, ^)
__WW_BINARY(equal_to, bool, ==)
__WW_BINARY(not_equal_to, bool, !=)
__WW_BINARY(less, bool, <)
__WW_BINARY(greater, bool, >)
__WW_BINARY(less_equal, bool, <=)
__WW_BINARY(greater_equal, bool, >=)
__WW_BINARY(logical_and, bool, &&)
__WW_BINARY(logical_or, bool, ||)
__WW_UNARY(negate, T, -)
__WW_UNARY(bit_not, T, ~)
__WW_UNARY(logical_not, bool, !)
#undef __WW_BINARY
#undef __WW_UNARY

} // namespace std
