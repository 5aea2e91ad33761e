// A reference-counted pointer written by hand, and a type-erased callable.
#include <iostream>
#include <utility>
#include <cstddef>
template <class T> class Ref {
    template <class> friend class Ref; T *p = nullptr; int *n = nullptr;
public:
    Ref(std::nullptr_t = nullptr) {} explicit Ref(T *p) : p(p), n(new int(1)) {}
    Ref(const Ref &o) : p(o.p), n(o.n) { if (n) ++*n; } template <class U> Ref(const Ref<U> &o) : p(o.p), n(o.n) { if (n) ++*n; }
    Ref &operator=(Ref o) { using std::swap; swap(p, o.p); swap(n, o.n); return *this; }
    ~Ref() { if (n && !--*n) { delete p; delete n; } }
    T *operator->() const { return p; } T &operator*() const { return *p; } int count() const { return n ? *n : 0; }
    template <class M> M &operator->*(M T::*m) const { return p->*m; }
};
template <class> class Fn;
template <class R, class... A> class Fn<R(A...)> {
    struct Base { virtual R call(A...) = 0; virtual ~Base() { std::cout << "~fn "; } };
    template <class F> struct Impl final : Base { F f; Impl(F f) : f(std::move(f)) {} R call(A... a) override { return f(std::forward<A>(a)...); } };
    Ref<Base> b;
public:
    template <class F> Fn(F f) : b(Ref<Impl<F>>(new Impl<F>(f))) {} R operator()(A... a) const { return b->call(std::forward<A>(a)...); }
};
struct Node { int v; Ref<Node> next; ~Node() { std::cout << "~" << v << ' '; } };
int twice(int x) { return 2 * x; }
int main() {
    Ref<Node> list; for (int i = 1; i <= 3; i++) list = Ref<Node>(new Node{i, list});
    Fn<int(int)> f = twice, g = [keep = list->next](int x) { return x + keep->v; };
    list->*&Node::v = 30; std::cout << list->next.count() << ' '; list = nullptr;
    std::cout << f(g(1)) << ' '; f = g; std::cout << f(0) << '\n';
}
