// Modular arithmetic with a constexpr table and a fast reader.
// stdin: 3
// stdin: 10 3 -5 2 40 20
#include <bits/stdc++.h>
using namespace std;
#define FOR(i, n) for (decltype(n) i = 0; i < n; i++)
#define foreach(it, c) for (__typeof((c).begin()) it = (c).begin(); it != (c).end(); it++)
template <unsigned M> struct mint {
    unsigned v;
    constexpr mint() : v() {}
    template <class T, enable_if_t<is_integral_v<T>> * = nullptr> constexpr mint(T x) : v((x % (long long)M + M) % M) {}
    constexpr mint &operator*=(mint o) & { v = uint64_t(v) * o.v % M; return *this; }
    friend constexpr mint operator*(mint a, mint b) { return a *= b; }
    constexpr mint pow(long long e) const { mint r = 1, b = *this; for (; e; e /= 2, b *= b) if (e % 2) r *= b; return r; }
    friend constexpr mint operator/(mint a, mint b) { return a * b.pow(M - 2); }
    friend auto &operator<<(ostream &o, mint m) { return o << m.v; }
};
using Z = mint<998244353>;
constexpr auto fact = [] { array<Z, 50> f{}; f[0] = 1; for (size_t i = 1; i < f.size(); i++) f[i] = f[i - 1] * i; return f; }();
static_assert(fact[5].v == 120 && get<3>(fact).v == 6);
inline char nc() { static char buf[1 << 12], *p1 = buf, *p2 = buf; return p1 == p2 && (p2 = (p1 = buf) + fread(buf, 1, 1 << 12, stdin), p1 == p2) ? EOF : *p1++; }
template <class T> inline void read(T &x) { x = 0; int f = 1; char c = nc(); for (; !isdigit(c); c = nc()) if (c == '-') f = -1; for (; isdigit(c); c = nc()) x = (x << 3) + (x << 1) + (c ^ 48); x *= f; }
template <class T, class... A> void read(T &x, A &...a) { read(x), read(a...); }
int memo[60][60];
int main() {
    int t; read(t); memset(memo, 0x3f, sizeof memo); basic_string<int> out;
    FOR(i, t) { int n, k; read(n, k); out += (n < k ? 0 : fact[n] / fact[k] / fact[n - k]).v; }
    foreach (it, out) cout << *it << '\n';
    vector<bool> sieve(30, true); sieve[0] = sieve[1] = false; sieve.flip();
    for (auto &&b : sieve) b = !b;
    cout << Z(-1) << ' ' << memo[1][1] << ' ' << count(sieve.begin(), sieve.end(), true) << ' ' << __builtin_ctz(48) << __builtin_parity(7) << ' ' << (long long)sqrtl(1e18L) << ' ' << log2(1 << 20);
    putchar_unlocked('\n');
}
