// Layout, special members, conversions and access, checked at compile time.
#include <cstddef>
#include <type_traits>
#include <initializer_list>
#define SAME(...) static_assert(__is_same(__VA_ARGS__), #__VA_ARGS__)
template <int N> struct Tag {};

struct Empty {};
struct OnEmpty : Empty { int x; };
struct Clash : Empty { Empty e; int x; };
struct Plain { int i; char c; };
struct OnPlain : Plain { char d; };
struct Built { Built(); int i; char c; };
struct OnBuilt : Built { char d; };
static_assert(sizeof(Empty) == 1 && sizeof(OnEmpty) == 4 && sizeof(Clash) == 8 && sizeof(OnPlain) == 12 && sizeof(OnBuilt) == 8);
struct Bits { unsigned a : 3, b : 30; char c : 4; int : 0; char d; };
struct Mixed { char c; long long wide : 40; short s : 9; };
static_assert(sizeof(Bits) == 16 && sizeof(Mixed) == 8);
struct __attribute__((packed)) Packed { char c; int i; short s; };
#pragma pack(push, 2)
struct Two { char c; double d; };
#pragma pack(pop)
struct alignas(32) Wide { char c; alignas(8) char d; };
static_assert(sizeof(Packed) == 7 && sizeof(Two) == 10 && sizeof(Wide) == 32 && offsetof(Wide, d) == 8);
struct Root { virtual ~Root(); int r; };
struct Left : virtual Root { int l; };
struct Right : virtual Root { int r2; };
struct Diamond : Left, Right { int d; };
static_assert(sizeof(Root) == 16 && sizeof(Left) == 32 && sizeof(Diamond) == 48);
struct Interface { virtual void run() = 0; };
struct Implements : virtual Interface { void run() override; };
struct Tagged { int tag; union { float f; struct { short lo, hi; }; }; int tail[]; };
static_assert(sizeof(Tagged) == 8 && offsetof(Tagged, hi) == 6);

struct MoveOnly { MoveOnly(MoveOnly &&); };
struct Holds { MoveOnly m; };
struct Refers { int &r; };
struct Destroys { ~Destroys(); };
union Variant { Destroys d; int i; };
static_assert(!std::is_copy_constructible_v<Holds> && std::is_move_constructible_v<Holds> && !std::is_default_constructible_v<Refers>);
static_assert(!__is_assignable(Refers &, Refers) && !__is_constructible(Variant) && !__is_trivially_copyable(Destroys) && __is_trivial(Plain));
static_assert(__is_abstract(Interface) && !__is_abstract(Implements) && __is_polymorphic(Left) && __is_aggregate(OnPlain) && !__is_aggregate(Built));
class Private : Plain {};
static_assert(!std::is_convertible_v<Private *, Plain *> && std::is_convertible_v<Diamond *, Root *>);

Tag<0> over(int);
Tag<1> over(double);
Tag<2> over(const void *);
Tag<3> over(bool);
Tag<4> over(Root *);
Tag<5> over(Left *);
Tag<6> over(...);
enum Small { small };
SAME(decltype(over('a')), Tag<0>);
SAME(decltype(over(small)), Tag<0>);
SAME(decltype(over(1.f)), Tag<1>);
SAME(decltype(over("a")), Tag<2>);
SAME(decltype(over((Diamond *)0)), Tag<5>);
SAME(decltype(over((Right *)0)), Tag<4>);
SAME(decltype(over(Empty())), Tag<6>);
struct Qualified { Tag<0> f() &; Tag<1> f() &&; Tag<2> f() const &; };
extern Qualified object;
extern const Qualified frozen;
SAME(decltype(object.f()), Tag<0>);
SAME(decltype(Qualified().f()), Tag<1>);
SAME(decltype(frozen.f()), Tag<2>);

struct Listed {
    int which;
    constexpr Listed() : which(0) {}
    constexpr Listed(int, int) : which(1) {}
    constexpr Listed(std::initializer_list<int>) : which(2) {}
};
static_assert(Listed{}.which == 0 && Listed(1, 2).which == 1 && Listed{1, 2}.which == 2);
struct Heir : Listed { using Listed::Listed; int extra = 5; };
static_assert(Heir(1, 2).which == 1 && Heir(1, 2).extra == 5);
struct Outer { Plain p[2]; int n = 7, m = n + 1; };
constexpr Outer elided = {1, 'a', 2, 'b'};
static_assert(elided.p[1].i == 2 && elided.m == 8);
constexpr Plain named = {.c = 'z'};
static_assert(named.i == 0 && named.c == 'z');

struct Meters { double v; constexpr operator double() const { return v; } };
struct Flag { constexpr explicit operator bool() const { return true; } };
static_assert(Meters{2} * 3 == 6 && -Meters{1} < 0 && (Flag() ? 1 : 0) && !std::is_convertible_v<Flag, bool>);
enum Bit { one = 1, two = 2 };
constexpr Bit operator|(Bit a, Bit b) { return Bit(int(a) | int(b)); }
SAME(decltype(one | two), Bit);
SAME(decltype(one | 2), int);
namespace space { struct Thing {}; constexpr int found(Thing) { return 1; } inline namespace v1 { constexpr int version = 1; } }
static_assert(found(space::Thing{}) == 1 && space::version == 1);

SAME(decltype(1u + 1L), long);
SAME(decltype(1ul + 1LL), unsigned long long);
SAME(decltype('a' + short(1)), int);
SAME(decltype(Bits().a - 1), int);
SAME(decltype(true ? 1 : 2.f), float);
SAME(decltype(true ? object : frozen), const Qualified &);
SAME(decltype(true ? (Left *)0 : (const Root *)0), const Root *);
SAME(decltype((named.i)), const int &);
SAME(decltype(&Plain::c), char Plain::*);
static_assert(named.*(&Plain::c) == 'z');
constexpr unsigned long long operator""_k(unsigned long long n) { return n * 1000; }
static_assert(3_k == 3000 && noexcept(1 + 1) && !noexcept(Built()));

class Vault {
    static constexpr int code = 4;
    friend struct Keeper;
    friend constexpr int open(const Vault &);
  protected:
    int shared = 1;
};
struct Keeper { static constexpr int code = Vault::code; };
constexpr int open(const Vault &) { return Vault::code; }
struct Child : Vault { using Vault::shared; };
static_assert(Keeper::code == 4 && open(Vault()) == 4 && Child().shared == 1);

constexpr int lambdas() {
    int a = 1, b = 2;
    auto outer = [=, &b](int x) mutable { return [&] { return ++a + ++b + x; }(); };
    auto generic = [&, c = a * 10](auto... x) { return (c + ... + x) + b; };
    int (*plain)(int) = [](int x) { return x + 1; };
    int (*fromGeneric)(int) = [](auto x) { return x + 2; };
    auto [i, c] = Plain{3, 4};
    return outer(1) + generic(1, 2) * 10 + a * 1000 + plain(i + c) * 10000 + fromGeneric(0) * 100000;
}
static_assert(lambdas() == 6 + 160 + 1000 + 80000 + 200000);
