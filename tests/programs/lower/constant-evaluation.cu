// constexpr functions with loops, classes, arrays and pointers, and variables that are filled before main.
#include <array>
#include <cstdio>
#include <string_view>

constexpr int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
constexpr unsigned hash(const char *text) {
    unsigned h = 2166136261u;
    while (*text) h = (h ^ *text++) * 16777619u;
    return h;
}
template <int N> struct Primes {
    int values[N];
    constexpr Primes() : values{} {
        for (int count = 0, n = 2; count < N; ++n) {
            bool prime = true;
            for (int i = 0; i < count; ++i)
                if (n % values[i] == 0) {
                    prime = false;
                    break;
                }
            if (!prime) continue;
            values[count++] = n;
        }
    }
    constexpr const int *begin() const { return values; }
    constexpr const int *end() const { return values + N; }
};
constexpr Primes<10> primes;
constexpr int total() {
    int sum = 0;
    for (int p : primes) sum += p;
    return sum;
}
constexpr void exchange(int &a, int &b) {
    int t = a;
    a = b;
    b = t;
}
constexpr auto sorted() {
    std::array<int, 4> a{4, 1, 3, 2};
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < i; j++)
            if (a[i] < a[j]) exchange(a[i], a[j]);
    return a;
}
constexpr int days(int month) {
    switch (month) {
    case 2:
        return 28;
    case 4:
    case 6:
        break;
    default:
        return 31;
    }
    return 30;
}
struct Vec {
    float x = 1, y = x * 2;
    constexpr Vec operator+(Vec o) const { return {x + o.x, y + o.y}; }
};
struct Derived : Vec {
    int bits : 4;
};
constexpr auto square = [](auto n) { return n * n; };
constexpr int apply(int (*f)(int), int n) { return f(n); }

static_assert(fib(20) == 6765 && total() == 129 && primes.values[9] == 29);
static_assert(sorted()[0] == 1 && sorted()[3] == 4);
static_assert(days(2) + days(4) + days(7) == 89);
static_assert((Vec{} + Vec{3}).y == 8 && Derived{{2}, -3}.bits == -3);
static_assert(square(1.5) == 2.25 && apply(fib, 7) == 13);
static_assert((unsigned char)300 == 44 && -7 / 2 == -3 && 0u - 1 == 4294967295u && 0.1f + 0.2f == 0.3f &&
              0.1 + 0.2 != 0.3);
static_assert(std::string_view("kernel").substr(1, 3) == "ern");

struct Node {
    const char *name;
    Node *next;
    int (*work)(int);
};
extern Node ring[2];
Node ring[2] = {{"a", ring + 1, fib}, {"b", &ring[0], days}};
struct Speaker {
    virtual int say() const { return 4; }
} speaker;
int counter() {
    static int n;
    return ++n;
}
int late = counter() + 10, later = counter() + late;
const char words[][6] = {"one", "three"};
int *inside = &late;
int &alias = later;
thread_local int perThread = counter();

int main() {
    int sized[fib(6)];
    switch (hash("go")) {
    case hash("stop"):
        puts("stop");
        break;
    case hash("go"):
        puts("go");
    }
    printf("%zu %d %d\n", sizeof sized, primes.values[counter()], sorted()[2]);
    printf("%s %d %d\n", ring[0].next->next->name, ring[1].work(2), ((Speaker *)&speaker)->say());
    printf("%d %d %s\n", *inside, alias, words[1]);
    printf("%d\n", perThread++);
    printf("%d\n", perThread);
    const int limit = 3;
    constexpr double scale = 2.5;
    printf("%g\n", [] { return limit * scale; }());
}
