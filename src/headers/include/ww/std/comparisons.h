// Macros that derive the remaining comparisons of a class template from its == and <.
// Both arguments are in parentheses: the template parameters, then the type.
#pragma once

#define __WW_EXPAND(...) __VA_ARGS__

#define __WW_COMPARISON(params, type, op, result) \
    template <__WW_EXPAND params> \
    constexpr bool operator op(const __WW_EXPAND type &a, const __WW_EXPAND type &b) { \
        return result; \
    }

#define __WW_DERIVED_COMPARISONS(params, type) \
    __WW_COMPARISON(params, type, !=, !(a == b)) \
    __WW_COMPARISON(params, type, >, b < a) \
    __WW_COMPARISON(params, type, <=, !(b < a)) \
    __WW_COMPARISON(params, type, >=, !(a < b))

// All six comparisons and swap, for a container that compares element by element.
#define __WW_CONTAINER_OPERATORS(params, type) \
    __WW_COMPARISON(params, type, ==, std::equal(a.begin(), a.end(), b.begin(), b.end())) \
    __WW_COMPARISON(params, type, <, std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end())) \
    __WW_DERIVED_COMPARISONS(params, type) \
    template <__WW_EXPAND params> void swap(__WW_EXPAND type &a, __WW_EXPAND type &b) { a.swap(b); }
