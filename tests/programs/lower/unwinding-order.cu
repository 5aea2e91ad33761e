// Destructors run in the right order for temporaries, jumps, partial construction and nested exceptions.
#include <cstdio>
#include <stdexcept>

struct Noisy {
    int id;
    Noisy(int n = 0) : id(n) {
        if (n < 0) throw n;
        printf("+%d ", id);
    }
    Noisy(const Noisy &other) : id(other.id + 100) { printf("c%d ", id); }
    Noisy(Noisy &&other) noexcept : id(other.id + 200) { printf("m%d ", id); }
    ~Noisy() { printf("-%d ", id); }
    explicit operator bool() const { return id != 0; }
};
struct Pair {
    Noisy first, second;
};
struct Holder : Noisy {
    Noisy a, b;
    Holder(int x, int y) : Noisy(50), a(x), b(y) {
        if (x == 9) throw std::runtime_error("body");
    }
    Holder() : Holder(1, 2) { throw 'd'; }
};
struct Counted {
    static int made;
    Noisy inner;
    Counted() : inner(++made == 3 ? -3 : made) {}
};
int Counted::made = 0;

Noisy named(bool early) {
    Noisy result(7);
    if (early) return result;
    result.id++;
    return result;
}
Noisy either(bool left) {
    Noisy a(1), b(2);
    if (left) return a;
    return b;
}
int take(Noisy a, const Noisy &b) { return a.id + b.id; }
int guarded() {
    static Noisy once(42);
    return once.id;
}
Noisy first(60), second(61);
const Noisy &lasting = Noisy(62);

void line(const char *name) { printf("\n%s: ", name); }

int main() {
    line("temporaries");
    take(Noisy(1), Noisy(2));
    for (int i = 0; i < 2; i++) {
        int v = i && Noisy(3) ? Noisy(4).id : Noisy(5).id;
        printf("=%d ", v);
    }
    if (Noisy(0) || Noisy(6)) printf("then ");
    {
        const int &part = Noisy(8).id;
        printf("[%d] ", part);
    }
    line("elision");
    {
        Noisy a = named(true), b = named(false), c = either(true);
        Noisy d = true ? a : Noisy(9);
    }
    line("jumps");
    for (int i = 1; i < 4; i++) {
        Noisy outer(i);
        {
            Noisy inner(10 + i);
            if (i == 1) continue;
            if (i == 2) break;
        }
    }
    {
        int n = 0;
    again:
        Noisy loop(20 + n);
        if (++n < 2) goto again;
        {
            Noisy deep(30);
            goto out;
        }
    }
out:
    {
        int n = 2;
        while (Noisy test{n--}) printf("body ");
    }
    switch (Noisy chosen(2); chosen.id) {
        int skipped[2];
    case 2:
        skipped[1] = 5;
        printf("%d ", skipped[1]);
    }
    line("partial");
    try {
        Pair p{Noisy(1), Noisy(-2)};
    } catch (int e) {
        printf("caught %d ", e);
    }
    try {
        Holder h(3, -4);
    } catch (int e) {
        printf("caught %d ", e);
    }
    try {
        Holder h(9, 4);
    } catch (const std::exception &e) {
        printf("%s ", e.what());
    }
    try {
        Holder h;
    } catch (char c) {
        printf("%c ", c);
    }
    try {
        Counted many[4];
    } catch (...) {
        printf("array ");
    }
    Counted::made = 0;
    try {
        delete[] new Counted[5];
    } catch (int) {
        printf("heap ");
    }
    delete[] new Noisy[3]{1, 2};
    line("nested");
    try {
        try {
            Noisy a(1);
            throw Noisy(2);
        } catch (Noisy copy) {
            try {
                throw 5;
            } catch (long) {
                printf("wrong ");
            } catch (int) {
                printf("inner ");
            }
            throw;
        }
    } catch (Noisy &again) {
        printf("outer %d ", again.id);
    }
    try {
        try {
            throw Noisy(3);
        } catch (...) {
            throw "text";
        }
    } catch (const char *text) {
        printf("%s ", text);
    }
    try {
        throw nullptr;
    } catch (Noisy *p) {
        printf("%d ", p == nullptr);
    }
    int chosen = 0;
    try {
        chosen = chosen ? 1 : throw 2.5;
    } catch (double d) {
        printf("%g ", d);
    }
    line("static");
    printf("%d %d", guarded(), guarded());
    line("exit");
}
