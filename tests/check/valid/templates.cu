// Deduction, ordering, specialisation, packs and SFINAE, checked at compile time.
#include <type_traits>
#include <utility>
#define SAME(...) static_assert(__is_same(__VA_ARGS__), #__VA_ARGS__)

template <int N> struct Tag { static constexpr int value = N; };
template <class T> Tag<0> pick(T);
template <class T> Tag<1> pick(T *);
template <class T> Tag<2> pick(const T *);
Tag<3> pick(double);
SAME(decltype(pick(1)), Tag<0>);
SAME(decltype(pick((int *)0)), Tag<1>);
SAME(decltype(pick("a")), Tag<2>);
SAME(decltype(pick(1.0)), Tag<3>);

template <class T> Tag<0> byRef(T &&);
template <class T> Tag<1> byRef(const T &);
extern const int constant;
SAME(decltype(byRef(constant)), Tag<1>);
SAME(decltype(byRef(1)), Tag<0>);

template <class T, unsigned long N> Tag<N> extent(T (&)[N]);
extern int seven[7];
SAME(decltype(extent(seven)), Tag<7>);
template <class T, int R, int C> Tag<R * C> cells(T (&)[R][C]);
extern float grid[3][4];
SAME(decltype(cells(grid)), Tag<12>);

template <class T> Tag<0> count(T);
template <class T, class... Rest> Tag<1> count(T, Rest...);
SAME(decltype(count(1)), Tag<0>);
SAME(decltype(count(1, 2)), Tag<1>);

template <class... T> struct List {};
template <class L> struct Length;
template <> struct Length<List<>> : Tag<0> {};
template <class H, class... T> struct Length<List<H, T...>> : Tag<1 + Length<List<T...>>::value> {};
static_assert(Length<List<int, char, void>>::value == 3);
template <class A, class B> struct Concat;
template <class... A, class... B> struct Concat<List<A...>, List<B...>> { using type = List<A..., B...>; };
SAME(Concat<List<int>, List<char, long>>::type, List<int, char, long>);
template <template <class> class F, class... T> using Map = List<typename F<T>::type...>;
SAME(Map<std::remove_pointer, int *, char>, List<int, char>);
template <class L, template <class...> class To> struct Rebind;
template <template <class...> class From, class... T, template <class...> class To> struct Rebind<From<T...>, To> { using type = To<T...>; };
SAME(Rebind<List<int, char>, std::pair>::type, std::pair<int, char>);

template <class T, class = void> struct HasSize : std::false_type {};
template <class T> struct HasSize<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {};
struct Sized { int size() const; };
class Secret { int size(); };
static_assert(HasSize<Sized>::value && !HasSize<int>::value && !HasSize<Secret>::value);
template <class T> struct HasType {
    template <class U> static char test(typename U::type *);
    template <class U> static long test(...);
    enum { value = sizeof(test<T>(0)) == 1 };
};
static_assert(HasType<std::true_type>::value && !HasType<Sized>::value);
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> constexpr int kind(T) { return 1; }
template <class T, std::enable_if_t<!std::is_integral<T>::value, int> = 0> constexpr int kind(T) { return 2; }
static_assert(kind(1) == 1 && kind(1.0) == 2);
template <class T> constexpr typename std::enable_if<sizeof(T) == 1, int>::type width(T);
template <class T> constexpr typename std::enable_if<sizeof(T) != 1, int>::type width(T);
template <class T> constexpr typename std::enable_if<sizeof(T) != 1, int>::type width(T) { return 2; }
template <class T> constexpr typename std::enable_if<sizeof(T) == 1, int>::type width(T) { return 1; }
static_assert(width('a') == 1 && width(1) == 2);

template <class... T> constexpr auto sum(T... values) { return (values + ... + 0); }
template <class... T> constexpr auto leftMinus(T... values) { return (... - values); }
template <int... N> constexpr int squares = ((N * N) + ...);
static_assert(sum(1, 2, 3) == 6 && sum() == 0 && leftMinus(10, 2, 3) == 5 && squares<1, 2, 3> == 14);
template <class... T> constexpr int nested(T... values) { return sum(sum(values...) * values...); }
static_assert(nested(1, 2) == 9);
template <std::size_t... I> constexpr int total(std::index_sequence<I...>) { return (0 + ... + I); }
static_assert(total(std::make_index_sequence<5>{}) == 10);

template <class F> struct Signature;
template <class R, class... A> struct Signature<R(A...)> { using args = List<A...>; };
template <class R, class C, class... A> struct Signature<R (C::*)(A...) const> : Signature<R(A...)> {};
auto lambda = [](int, char) { return 0; };
SAME(Signature<decltype(&decltype(lambda)::operator())>::args, List<int, char>);

template <auto V> struct Constant { using type = decltype(V); };
SAME(Constant<'a'>::type, char);
SAME(Constant<97>::type, int);
constexpr int twice(int x) { return 2 * x; }
template <int (*F)(int)> constexpr int apply() { return F(4); }
static_assert(apply<twice>() == 8 && apply<&twice>() == 8);
enum class Mode { A, B };
template <Mode M> constexpr int mode = 1;
template <> constexpr int mode<Mode::B> = 2;
template <class T> constexpr bool pointer = false;
template <class T> constexpr bool pointer<T *> = true;
static_assert(mode<Mode::A> == 1 && mode<Mode::B> == 2 && pointer<int *> && !pointer<int>);

template <class T, int N = 2> struct Box {
    struct Inner;
    template <class U> struct Other { static constexpr int n = N + sizeof(U); };
    static const int made;
    constexpr int get() const;
    template <class U> constexpr U as(U) const;
    friend constexpr int peek(Box) { return N; }
};
template <class A, int M> constexpr int Box<A, M>::get() const { return M; }
template <class T, int N> template <class U> constexpr U Box<T, N>::as(U u) const { return u + N; }
template <class T, int N> struct Box<T, N>::Inner { T items[N]; };
template <class T, int N> const int Box<T, N>::made = N * 10;
template <> constexpr int Box<char, 1>::get() const { return -1; }
template <class T> struct Box<T *, 0> { constexpr int get() const; };
template <class T> constexpr int Box<T *, 0>::get() const { return 99; }
static_assert(Box<int>().get() == 2 && Box<char, 1>().get() == -1 && Box<int *, 0>().get() == 99);
static_assert(Box<int>().as(1.5) == 3.5 && sizeof(Box<int, 3>::Inner) == 12 && Box<int>::Other<char>::n == 3);
static_assert(peek(Box<int, 5>{}) == 5 && Box<int>::made == 20);

template <class T> struct Deep { template <class U> struct Deeper { template <int M> static constexpr int get(); }; };
template <class T> template <class U> template <int M> constexpr int Deep<T>::Deeper<U>::get() { return M + sizeof(U); }
static_assert(Deep<int>::Deeper<char>::get<2>() == 3);

template <class T> constexpr int special(T) { return 0; }
template <> constexpr int special(char) { return 1; }
template <> constexpr int special<long>(long) { return 2; }
static_assert(special(0) == 0 && special('a') == 1 && special(0L) == 2 && special<long>(0) == 2);

template <class T> struct Base { T value; };
struct Derived : Base<short> {};
template <class T> T unwrap(const Base<T> &);
SAME(decltype(unwrap(Derived())), short);
constexpr int outside = 1;
template <class T> struct Hides { static constexpr int outside = 2; };
template <class T> struct Looks : Hides<T> { static constexpr int found = outside; };
static_assert(Looks<int>::found == 1);

template <class T> struct Wrapper { using value_type = T; Wrapper(const value_type &, int); Wrapper(T *); };
Wrapper(const char *) -> Wrapper<long>;
SAME(decltype(Wrapper(1.5, 0)), Wrapper<double>);
SAME(decltype(Wrapper((int *)0)), Wrapper<int>);
SAME(decltype(std::pair(1, 'a')), std::pair<int, char>);

template <int N> constexpr int fibonacci() {
    if constexpr (N < 2) return N;
    else return fibonacci<N - 1>() + fibonacci<N - 2>();
}
static_assert(fibonacci<20>() == 6765);
template <int N> struct Sum { static const int value = N + Sum<N - 1>::value; };
template <> struct Sum<0> { static const int value = 0; };
static_assert(Sum<100>::value == 5050);

constexpr int early(long) { return 1; }
template <class T> constexpr int callsEarly(T x) { return early(x); }
constexpr int early(int) { return 2; }
static_assert(callsEarly(0) == 1);

struct Anything { template <class T> constexpr operator T() const { return T(sizeof(T)); } };
constexpr short converted = Anything();
static_assert(converted == 2);
template <class To, class From> constexpr To convert(From x) { return To(x); }
static_assert(convert<int>(2.5) == 2);

struct Record { int field = 6; constexpr int method() const { return 7; } };
template <int Record::*Field, int (Record::*Method)() const> constexpr int throughMembers = Record().*Field + (Record().*Method)();
static_assert(throughMembers<&Record::field, &Record::method> == 13);
int variable;
template <int &Reference> constexpr int *addressOf = &Reference;
static_assert(addressOf<variable> == &variable);

template <class T> T guarded(T x) try { return x; } catch (int code) { return code; }
SAME(decltype(guarded(1)), int);

constexpr int overloaded(int) { return 1; }
constexpr int overloaded(char) { return 2; }
template <class T, int (*F)(T)> constexpr int chosen = F(0);
static_assert(chosen<int, overloaded> == 1 && chosen<char, &overloaded> == 2);
struct Smart { constexpr int operator->*(int Record::*field) const { return Record().*field; } };
static_assert(Smart()->*&Record::field == 6);
