// Physical units checked at compile time, with a type list and constexpr tables.
#include <iostream>
#include <tuple>
#include <type_traits>
#include <utility>
#include <array>
#include <string_view>
template <int M, int S> struct Q { double v; constexpr Q operator+(Q o) const { return {v + o.v}; } };
template <int A, int B, int C, int D> constexpr Q<A + C, B + D> operator*(Q<A, B> a, Q<C, D> b) { return {a.v * b.v}; }
template <int A, int B, int C, int D> constexpr auto operator/(Q<A, B> a, Q<C, D> b) { return Q<A - C, B - D>{a.v / b.v}; }
inline namespace literals { constexpr Q<1, 0> operator"" _m(long double v) { return {double(v)}; } template <char... C> constexpr Q<0, 1> operator""_s() { int v = 0; ((v = v * 10 + C - '0'), ...); return {1. * v}; } }
template <int M, int S> std::ostream &operator<<(std::ostream &o, Q<M, S> q) { return o << q.v << " m^" << M << " s^" << S; }
template <class...> struct List {};
template <class T, class L> struct IndexOf;
template <class T, class... R> struct IndexOf<T, List<T, R...>> { enum { value = 0 }; };
template <class T, class H, class... R> struct IndexOf<T, List<H, R...>> { enum { value = 1 + IndexOf<T, List<R...>>::value }; };
template <class T> class Printable { template <class U> static auto test(int) -> decltype(std::cout << std::declval<U>(), std::true_type()); template <class> static std::false_type test(...); public: static constexpr bool value = decltype(test<T>(0))::value; };
template <class T> struct Arity : Arity<decltype(&T::operator())> {};
template <class C, class R, class... A> struct Arity<R (C::*)(A...) const> { static constexpr auto value = sizeof...(A); using first = std::tuple_element_t<0, std::tuple<A...>>; };
constexpr unsigned hash(std::string_view s) { unsigned h = 0; for (char c : s) h = h * 31 + c; return h; }
template <class... T> void print(const std::tuple<T...> &t) { std::apply([n = 0](const T &...x) mutable { ((std::cout << (n++ ? ", " : "(") << x), ...) << ")\n"; }, t); }
int main() {
    constexpr auto g = 19.6_m / (1_s * 2_s); auto f = [](short, int) {};
    print(std::tuple_cat(std::make_tuple(g, g * 10_s), std::pair{'x', +IndexOf<char, List<int, long, char>>::value}));
    print(std::make_tuple(Printable<Q<1, 1>>::value, Printable<List<>>::value, Arity<decltype(f)>::value, sizeof(Arity<decltype(f)>::first), std::is_invocable_v<decltype(f), int>));
    switch (hash(std::string("go"))) { case hash("stop"): std::cout << "stop\n"; break; case hash("go"): std::cout << "go\n"; }
}
