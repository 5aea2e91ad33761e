#pragma once
#include <ww/std/function-objects.h>

namespace thrust {

// Thrust 3 removed these two and `identity`, which most lecture notes still use.
template <class Argument, class Result>
struct [[deprecated("remove this base class: Thrust 3 no longer has or needs it")]] unary_function
    : std::unary_function<Argument, Result> {};
template <class First, class Second, class Result>
struct [[deprecated("remove this base class: Thrust 3 no longer has or needs it")]] binary_function
    : std::binary_function<First, Second, Result> {};
template <class T = void>
struct [[deprecated("use a lambda that returns its argument: Thrust 3 no longer has thrust::identity")]]
identity {
    template <class U>
    __host__ __device__ std::conditional_t<std::is_void_v<T>, U, T> operator()(const U &a) const {
        return a;
    }
};

#define __WW_BINARY(name, Result, formula) \
    template <class T = void> struct name : std::binary_function<T, T, Result> { \
        __host__ __device__ constexpr Result operator()(const T &a, const T &b) const { return formula; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> \
        __host__ __device__ constexpr auto operator()(const A &a, const B &b) const { \
            return formula; \
        } \
    };
#define __WW_UNARY(name, Result, formula) \
    template <class T = void> struct name : std::unary_function<T, Result> { \
        __host__ __device__ constexpr Result operator()(const T &a) const { return formula; } \
    }; \
    template <> struct name<void> { \
        template <class A> __host__ __device__ constexpr auto operator()(const A &a) const { \
            return formula; \
        } \
    };

__WW_BINARY(plus, T, a + b)
__WW_BINARY(minus, T, a - b)
__WW_BINARY(multiplies, T, a *b)
__WW_BINARY(divides, T, a / b)
__WW_BINARY(modulus, T, a % b)
__WW_BINARY(bit_and, T, a &b)
__WW_BINARY(bit_or, T, a | b)
__WW_BINARY(bit_xor, T, a ^ b)
__WW_BINARY(maximum, T, a < b ? b : a)
__WW_BINARY(minimum, T, a < b ? a : b)
__WW_BINARY(equal_to, bool, a == b)
__WW_BINARY(not_equal_to, bool, a != b)
__WW_BINARY(less, bool, a < b)
__WW_BINARY(greater, bool, a > b)
__WW_BINARY(less_equal, bool, a <= b)
__WW_BINARY(greater_equal, bool, a >= b)
__WW_BINARY(logical_and, bool, a &&b)
__WW_BINARY(logical_or, bool, a || b)
__WW_UNARY(negate, T, -a)
__WW_UNARY(square, T, a *a)
__WW_UNARY(logical_not, bool, !a)
#undef __WW_BINARY
#undef __WW_UNARY

template <class A = void, class B = void> struct project1st {
    template <class X, class Y> __host__ __device__ X operator()(const X &a, const Y &) const { return a; }
};
template <class A = void, class B = void> struct project2nd {
    template <class X, class Y> __host__ __device__ Y operator()(const X &, const Y &b) const { return b; }
};

template <class F> __host__ __device__ auto not_fn(F f) {
    return [f](const auto &...args) mutable { return !f(args...); };
}

} // namespace thrust

// Expressions such as `2 * _1 + _2`, which are evaluated when they are called.
namespace __ww::lazy {

template <class F> struct expression;
template <class T> constexpr bool is_expression = false;
template <class F> constexpr bool is_expression<expression<F>> = true;

template <class F> __host__ __device__ expression<F> defer(F evaluate) { return {evaluate}; }
template <class T, class... Args> __host__ __device__ decltype(auto) value(const T &operand, Args &...args) {
    if constexpr (is_expression<T>) return operand.evaluate(args...);
    else return operand;
}

template <class F> struct expression {
    F evaluate;
    template <class T> __host__ __device__ auto operator=(const T &b) const {
        return lazy::defer([a = evaluate, b](auto &...args) { return a(args...) = lazy::value(b, args...); });
    }
    __host__ __device__ auto operator++(int) const {
        return lazy::defer([a = evaluate](auto &...args) { return a(args...)++; });
    }
    __host__ __device__ auto operator--(int) const {
        return lazy::defer([a = evaluate](auto &...args) { return a(args...)--; });
    }

    template <class... Args> __host__ __device__ decltype(auto) operator()(Args &&...args) const {
        return evaluate(args...);
    }
};

template <int N> struct argument {
    template <class First, class... Rest>
    __host__ __device__ decltype(auto) operator()(First &first, Rest &...rest) const {
        if constexpr (N == 1) return first;
        else return argument<N - 1>()(rest...);
    }
};

#define __WW_BINARY(op) \
    template <class A, class B, std::enable_if_t<is_expression<A> || is_expression<B>, int> = 0> \
    __host__ __device__ auto operator op(const A &a, const B &b) { \
        return lazy::defer( \
            [a, b](auto &...args) { return lazy::value(a, args...) op lazy::value(b, args...); }); \
    }
#define __WW_UNARY(op) \
    template <class F> __host__ __device__ auto operator op(const expression<F> &a) { \
        return lazy::defer([a](auto &...args) { return op a.evaluate(args...); }); \
    }
#define __WW_EACH(define, a, b, c, d) define(a) define(b) define(c) define(d)

__WW_EACH(__WW_BINARY, +, -, *, /)
__WW_EACH(__WW_BINARY, +=, -=, *=, /=)
__WW_EACH(__WW_BINARY, %, &, |, ^)
__WW_EACH(__WW_BINARY, <, >, <=, >=)
__WW_EACH(__WW_BINARY, ==, !=, &&, ||)
__WW_BINARY(<<)
__WW_BINARY(>>)
__WW_EACH(__WW_UNARY, +, -, !, ~)
__WW_UNARY(++)
__WW_UNARY(--)
#undef __WW_BINARY
#undef __WW_UNARY
#undef __WW_EACH

} // namespace __ww::lazy

namespace thrust::placeholders {

inline constexpr __ww::lazy::expression<__ww::lazy::argument<1>> _1{};
inline constexpr __ww::lazy::expression<__ww::lazy::argument<2>> _2{};
inline constexpr __ww::lazy::expression<__ww::lazy::argument<3>> _3{};
inline constexpr __ww::lazy::expression<__ww::lazy::argument<4>> _4{};

} // namespace thrust::placeholders
