// Variable-length arrays, aliasing, lambdas, function pointers to the library and other corners of lowering.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

struct Cell {
    int value = 4;
    ~Cell() { printf("~%d ", value); }
};
struct Pair {
    int a, b;
};
struct alignas(64) Wide {
    char bytes[3];
};
struct Pool {
    static void *operator new(size_t bytes) {
        printf("new %zu ", bytes);
        return malloc(bytes);
    }
    static void operator delete(void *p, size_t bytes) {
        printf("delete %zu ", bytes);
        free(p);
    }
    static void *operator new[](size_t bytes) {
        printf("new[] %zu ", bytes);
        return malloc(bytes);
    }
    static void operator delete[](void *p) {
        printf("delete[] ");
        free(p);
    }
    int id = 1;
    ~Pool() {}
};
struct Variant {
    char tag;
    union {
        int whole;
        struct {
            short low, high;
        };
    };
};
struct Refers {
    int &target;
    const int &fixed;
};
struct Grid {
    std::string names[2];
    int cells[2][2];
};
enum class Small : unsigned char { a = 200, b };

Pair swapped(const Pair &p) { return {p.b, p.a}; }
int &pick(int &a, int &b, bool first) { return first ? a : b; }
void maybeAllocate(int **out, bool really) {
    if (really) *out = (int *)malloc(4);
}
int sumOf(std::initializer_list<int> values) {
    int sum = 0;
    for (int v : values) sum += v;
    return sum;
}
std::initializer_list<int> kept = {1, 2, 3};
char narrow(int n) { return n; }

int main(int argc, char **) {
    int n = argc + 2;
    {
        Cell cells[n];
        cells[1].value = 5;
        int zeros[n][n] = {};
        int partly[n] = {7};
        printf("%d %d %d ", zeros[2][2], partly[0], partly[2]);
    }
    for (int i = 1; i < 200; i++) {
        double scratch[i];
        scratch[i - 1] = i;
        if (scratch[i - 1] > 198) puts("last");
    }
    Pair p{1, 2};
    p = swapped(p);
    p = {p.b, p.a + 10};
    p = p;
    int x = 1, y = 2, *unset;
    pick(x, y, false) += 5;
    maybeAllocate(&unset, false);
    printf("%d %d %d %d\n", p.a, p.b, y, sumOf({x, y, 3}) + sumOf(kept));

    double (*maths[])(double) = {sqrt, fabs, floor};
    int (*print)(const char *, ...) = printf;
    std::unique_ptr<void, void (*)(void *)> owner(malloc(8), free);
    print("%g %g %g\n", maths[0](16), maths[1](-2), maths[2](2.5));

    Wide local;
    alignas(32) float lanes[8];
    printf("%d %d ", (int)((size_t)&local % 64), (int)((size_t)lanes % 32));
    delete new Pool;
    delete[] new Pool[3];
    alignas(Cell) char raw[sizeof(Cell)];
    (new (raw) Cell{9})->~Cell();
    int (*rows)[3] = new int[n][3]();
    int *some = new int[n]{1};
    printf("%d %d\n", rows[2][2], some[0] + some[2]);
    delete[] rows;
    delete[] some;
    delete (Cell *)nullptr;

    Variant v{'v', {0x20001}};
    Refers r{x, 40 + 2};
    r.target++;
    Grid g{{"left", "right"}, {{1, 2}, {3}}}, copy = g;
    g.names[0] += "!";
    copy.cells[1][1] = 8;
    g = copy;
    auto [first, second] = g.cells[1];
    printf("%d %d %d %d %s %d %d\n", v.low, v.high, x, r.fixed, g.names[0].c_str(), first, second);

    int table[3] = {1, 2, 3};
    auto counter = [=, calls = 0]() mutable { return table[calls++] *= 2; };
    auto fact = [](auto self, int k) -> long { return k ? k * self(self, k - 1) : 1; };
    int (*plain)(int) = [](int k) { return -k; };
    counter();
    printf("%d %d %ld %d\n", counter(), table[0], fact(fact, 20), plain(3));

    unsigned char c = 250;
    short s = 32767;
    bool b = false;
    unsigned u = 3;
    long long big = -1;
    c += 10;
    s++;
    b |= 4;
    u -= 5.0 - 4;
    big >>= 70 - 8;
    c <<= 6;
    c /= -1;
    int *end = table + 3;
    size_t back = -2;
    printf("%d %d %d %u %lld %d %d %d %td %d\n", c, s, b, u, big, narrow(200), end[-1], *(end + back),
           table - end, (int)Small::b);
    switch (big) {
    case -1LL:
        puts("minus one");
        break;
    case 0xffffffffLL:
        puts("low");
    }
    switch (u - 3) {
    case 4294967295u:
        puts("wrapped");
    }
    std::vector<int> values{3, 1, 2};
    int i = 0;
    values[i++] = i + std::max(x, y);
    std::swap(values[0], values[i]);
    x = std::exchange(y, x) + std::min({4, 2, 8});
    printf("%d %d %d %d\n", values[0], values[1], x, y);
}
