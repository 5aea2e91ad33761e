// The arithmetic on float2, int3, uint4 and their kind that the CUDA samples expect. It works on each component.
#pragma once
#include <math.h>

#define EXIT_WAIVED 2

typedef unsigned int uint;
typedef unsigned short ushort;

#define __WW_BOTH inline __host__ __device__

/// `a` when `t` is 0, `b` when it is 1, and in proportion between.
__WW_BOTH float lerp(float a, float b, float t) { return a + t * (b - a); }
/// The nearest value to `x` from `low` to `high`.
__WW_BOTH float clamp(float x, float low, float high) { return fmaxf(low, fminf(x, high)); }
__WW_BOTH int clamp(int x, int low, int high) { return max(low, min(x, high)); }
__WW_BOTH uint clamp(uint x, uint low, uint high) { return max(low, min(x, high)); }
/// The part of `x` above the integer below it.
__WW_BOTH float fracf(float x) { return x - floorf(x); }
/// 0 up to `low`, 1 from `high`, and a smooth curve between.
__WW_BOTH float smoothstep(float low, float high, float x) {
    float t = clamp((x - low) / (high - low), 0.f, 1.f);
    return t * t * (3.f - 2.f * t);
}

// A list of `part(component, how)` for the first n components, and the parts.
#define __WW_EACH2(part, how) part(x, how), part(y, how)
#define __WW_EACH3(part, how) __WW_EACH2(part, how), part(z, how)
#define __WW_EACH4(part, how) __WW_EACH3(part, how), part(w, how)
#define __WW_PAIR(c, op) a.c op b.c
#define __WW_LEFT(c, op) a.c op b
#define __WW_RIGHT(c, op) a op b.c
#define __WW_SAME(c, value) value
#define __WW_CALL1(c, f) f(a.c)
#define __WW_CALL2(c, f) f(a.c, b.c)
#define __WW_CALL3(c, f) f(a.c, b.c, t.c)
#define __WW_BOUNDED(c, f) f(a.c, low, high)
#define __WW_DOT2 a.x * b.x + a.y * b.y
#define __WW_DOT3 __WW_DOT2 + a.z * b.z
#define __WW_DOT4 __WW_DOT3 + a.w * b.w

#define __WW_OPERATOR(T, n, op, assign) \
    __WW_BOTH T##n operator op(T##n a, T##n b) { return {__WW_EACH##n(__WW_PAIR, op)}; } \
    __WW_BOTH T##n operator op(T##n a, T b) { return {__WW_EACH##n(__WW_LEFT, op)}; } \
    __WW_BOTH T##n operator op(T a, T##n b) { return {__WW_EACH##n(__WW_RIGHT, op)}; } \
    __WW_BOTH void operator assign(T##n &a, T##n b) { __WW_EACH##n(__WW_PAIR, assign); } \
    __WW_BOTH void operator assign(T##n &a, T b) { __WW_EACH##n(__WW_LEFT, assign); }
#define __WW_UNARY(T, n, name, f) __WW_BOTH T##n name(T##n a) { return {__WW_EACH##n(__WW_CALL1, f)}; }
#define __WW_BINARY(T, n, f) __WW_BOTH T##n f(T##n a, T##n b) { return {__WW_EACH##n(__WW_CALL2, f)}; }
#define __WW_TERNARY(T, n, f) __WW_BOTH T##n f(T##n a, T##n b, T##n t) { return {__WW_EACH##n(__WW_CALL3, f)}; }
#define __WW_CONVERT(T, From, n) __WW_BOTH T##n make_##T##n(From##n a) { return {__WW_EACH##n(__WW_CALL1, T)}; }

#define __WW_ANY_TYPE(T, n) \
    __WW_OPERATOR(T, n, +, +=) \
    __WW_OPERATOR(T, n, -, -=) \
    __WW_OPERATOR(T, n, *, *=) \
    __WW_TERNARY(T, n, clamp) \
    __WW_BOTH T##n clamp(T##n a, T low, T high) { return {__WW_EACH##n(__WW_BOUNDED, clamp)}; } \
    __WW_BOTH T##n make_##T##n(T all) { return {__WW_EACH##n(__WW_SAME, all)}; } \
    __WW_BOTH T dot(T##n a, T##n b) { return __WW_DOT##n; }

#define __WW_WIDTH(n) \
    __WW_ANY_TYPE(float, n) __WW_ANY_TYPE(int, n) __WW_ANY_TYPE(uint, n) \
    __WW_CONVERT(float, int, n) __WW_CONVERT(float, uint, n) __WW_CONVERT(int, float, n) \
    __WW_CONVERT(int, uint, n) __WW_CONVERT(uint, int, n) \
    __WW_OPERATOR(float, n, /, /=) \
    __WW_UNARY(float, n, operator-, -) __WW_UNARY(int, n, operator-, -) __WW_UNARY(int, n, abs, abs) \
    __WW_UNARY(float, n, fabs, fabsf) __WW_UNARY(float, n, floorf, floorf) __WW_UNARY(float, n, fracf, fracf) \
    __WW_BINARY(float, n, fminf) __WW_BINARY(float, n, fmaxf) __WW_BINARY(float, n, fmodf) \
    __WW_BINARY(int, n, min) __WW_BINARY(int, n, max) __WW_BINARY(uint, n, min) __WW_BINARY(uint, n, max) \
    __WW_TERNARY(float, n, smoothstep) \
    __WW_BOTH float##n lerp(float##n a, float##n b, float t) { return a + t * (b - a); } \
    __WW_BOTH float length(float##n a) { return sqrtf(dot(a, a)); } \
    __WW_BOTH float##n normalize(float##n a) { return a * rsqrtf(dot(a, a)); }

#define __WW_RESIZE(T) \
    __WW_BOTH T##2 make_##T##2(T##3 a) { return {a.x, a.y}; } \
    __WW_BOTH T##3 make_##T##3(T##4 a) { return {a.x, a.y, a.z}; } \
    __WW_BOTH T##3 make_##T##3(T##2 a, T z = 0) { return {a.x, a.y, z}; } \
    __WW_BOTH T##4 make_##T##4(T##3 a, T w = 0) { return {a.x, a.y, a.z, w}; }

__WW_WIDTH(2)
__WW_WIDTH(3)
__WW_WIDTH(4)
__WW_RESIZE(float)
__WW_RESIZE(int)
__WW_RESIZE(uint)

/// The vector at right angles to both, as long as the area between them.
__WW_BOTH float3 cross(float3 a, float3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
/// The direction of `ray` once it bounces off a surface with this unit normal.
__WW_BOTH float3 reflect(float3 ray, float3 normal) { return ray - 2.f * normal * dot(normal, ray); }

#undef __WW_BOTH
#undef __WW_EACH2
#undef __WW_EACH3
#undef __WW_EACH4
#undef __WW_PAIR
#undef __WW_LEFT
#undef __WW_RIGHT
#undef __WW_SAME
#undef __WW_CALL1
#undef __WW_CALL2
#undef __WW_CALL3
#undef __WW_BOUNDED
#undef __WW_DOT2
#undef __WW_DOT3
#undef __WW_DOT4
#undef __WW_OPERATOR
#undef __WW_UNARY
#undef __WW_BINARY
#undef __WW_TERNARY
#undef __WW_CONVERT
#undef __WW_ANY_TYPE
#undef __WW_WIDTH
#undef __WW_RESIZE
