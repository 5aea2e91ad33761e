// Virtual dispatch through several bases, member pointers, initialisers and conversions.
#include <cstdio>

struct Root { int r = 1; virtual int who() { return r; } virtual Root *self() { return this; } virtual ~Root() {} };
struct Left : virtual Root { int l = 2; Left() { printf("%d ", who()); } int who() override { return l + r; } };
struct Right : virtual Root { int g = 30; virtual int side() { return g; } };
struct Both : Right, Left { int b = 400; int side() override { return b + who(); } Both *self() override { return this; } };
struct Padding { long pad = 5; virtual void unused() {} };
struct Counter { int n = 10; int add(int k) { return n += k; } virtual int twice() { return 2 * n; } };
struct Mixed : Padding, Counter { int twice() override { return 3 * n + pad; } };

struct Point { int x, y, z; };
struct Nested { Point p; int tail[3]; union { int i; float f; }; };
struct Flags { unsigned small : 3; int negative : 4; bool on : 1; };
struct Cell { int *at; operator int &() { return *at; } };
template <class T> struct Tally { static int count; static int next() { static int calls; return ++calls + ++count; } };
template <class T> int Tally<T>::count = sizeof(T);

#define TWO_LAMBDAS(a, b) auto a = [] { static int n; return ++n; }; auto b = [] { static int n = 10; return ++n; }

int sumRows(int rows, int columns) {
    typedef int Row[columns];
    Row table[rows];
    for (int i = 0; i < rows; i++) {
        int next = i;
        for (int &cell : table[i]) cell = next++;
    }
    Row *last = table + rows - 1;
    return (*last)[columns - 1] * 1000 + (int)(last - table) * 100 + (int)sizeof table;
}

int main() {
    Both both;
    Root *root = &both;
    Right &right = both;
    printf("%d %d %d %d %d\n", root->who(), right.who(), right.side(), root->self()->r, both.self()->b);
    printf("%d %d\n", dynamic_cast<Left *>(&right)->l, (int)sizeof(Both));

    Mixed mixed;
    int (Mixed::*add)(int) = &Counter::add;
    int (Counter::*twice)() = &Counter::twice;
    int Mixed::*n = &Counter::n;
    (mixed.*add)(2);
    printf("%d %d %ld\n", (mixed.*twice)(), mixed.*n, static_cast<Mixed *>((Counter *)&mixed)->pad);

    Nested elided = {1, 2, 3, 4}, named = {.p = {.y = 5}, .f = 1.5f};
    printf("%d %d %d %d %d %.1f\n", elided.p.z, elided.tail[0], elided.tail[2], named.p.x, named.p.y, named.f);
    Flags flags = {7, -3, true};
    flags.small++;
    flags.negative -= 6;
    printf("%d %d %d\n", flags.small, flags.negative, flags.small - 1 < 0);

    struct { long narrow : 5; } wide = {-5};
    printf("%ld\n", (long)wide.narrow);

    int value = 1;
    Cell cell{&value};
    cell += 4;
    ++cell;
    char narrow = 100;
    narrow += 100;
    unsigned big = 7;
    big *= 0.5;
    (value > 3 ? value : elided.i) = value * 2;
    printf("%d %d %u %.20Lf\n", value, narrow, big, 0.1L);

    int first = ++value ?: 9, second = value - value ?: 20;
    printf("%d %d %d\n", first, second, value);

    Tally<char>::next();
    printf("%d ", Tally<char>::next());
    printf("%d\n", Tally<double>::next());
    TWO_LAMBDAS(one, ten);
    one();
    printf("%d ", one());
    printf("%d %d\n", ten(), sumRows(3, 4));
}
