// Temporaries, elision, member order and implicit members, traced.
#include <cstdio>
#include <initializer_list>
#include <utility>

struct Trace {
    int id;
    Trace(int id = 0) : id(id) { printf("+%d ", id); }
    Trace(const Trace &other) : id(other.id + 100) { printf("c%d ", id); }
    Trace(Trace &&other) : id(other.id + 1000) { printf("m%d ", id); }
    Trace &operator=(const Trace &other) { printf("%d=%d ", id, other.id); return *this; }
    ~Trace() { printf("-%d ", id); }
};
struct Pair { Trace first, rest[2]; };
struct Holder { const Trace &kept; int own = 9; };
struct Base { Trace inBase; Base(int id) : inBase(id) {} };
struct Heir : Base { using Base::Base; Trace extra{7}; Heir() : Heir(6) { printf("body "); } };
struct Source { operator Trace() const { return Trace(8); } };

Trace named() { Trace local(1); return local; }
Trace either(bool which) { Trace a(1), b(2); if (which) return a; return b; }
Trace inner(int n) { for (;;) { Trace local(n++); if (n > 2) return local; } }
struct Shared { static int read() { return 4; } static const int size = 5; Trace part; };
Trace passed(Trace t) { return t; }
int look(const Trace &t = Trace(5)) { return t.id; }

int main() {
    { Trace t = named(); } puts("");
    { Trace t = either(false); } puts("");
    { Trace t = passed(3); } puts("");
    { const Trace &r = Pair{1, 2, 3}.first; printf("held%d ", r.id); } puts("");
    { Holder h{Trace(4)}; printf("held%d ", h.kept.id); } puts("");
    { Pair p{1, {2}}; Pair q = p; q = p; Pair r = std::move(p); } puts("");
    { Heir a(5), b; } puts("");
    { Trace t = Source(); Trace u(Source{}); } puts("");
    { printf("%d ", look()); printf("after "); } puts("");
    { Trace a(1); Trace b = look() ? a : Trace(2); } puts("");
    { std::initializer_list<Trace> list = {1, 2}; printf("held%d ", list.begin()->id); } puts("");
    { for (const Trace &t : {Trace(1), Trace(2)}) printf("at%d ", t.id); } puts("");
    { Trace a(1); auto f = [a, b = Trace(2)] { return a.id + b.id; }; auto g = f; printf("%d ", g()); } puts("");
    { auto [x, y] = Pair{1, 2, 3}; printf("%d%d ", x.id, y[1].id); } puts("");
    { Trace row[2] = {1, 2}; auto [x, y] = row; printf("%d ", y.id); } puts("");
    { Trace *many = new Trace[3]{1, 2}; delete[] many; } puts("");
    try { Trace a(1); throw Trace(2); } catch (Trace t) { printf("caught%d ", t.id); } puts("");
    { Trace t = inner(1); } puts("");
    try { Trace dying(1); throw dying; } catch (Trace &t) { printf("caught%d ", t.id); } puts("");
    { Trace kept(1); try { throw kept; } catch (Trace &t) { printf("caught%d ", t.id); } } puts("");
    { int n = Shared().read(); n += Shared().size; printf("%d ", n); } puts("");
    { Base sliced = Heir(3); (void)sliced; } puts("");
}
