// Expression templates that fuse vector arithmetic into one kernel.
#include <cstdio>
#include <type_traits>
#include <utility>
#include <tuple>
#define HD __host__ __device__ __forceinline__
template <class D> struct Expr { HD const D &self() const { return static_cast<const D &>(*this); } };
struct View : Expr<View> { float *p; HD float operator[](int i) const { return p[i]; } template <class E> void assign(const Expr<E> &e, int n); };
struct Index : Expr<Index> { HD float operator[](int i) const { return i; } };
struct Scalar : Expr<Scalar> { float v; HD Scalar(float v) : v(v) {} HD float operator[](int) const { return v; } };
template <char Op, class L, class R> struct Node : Expr<Node<Op, L, R>> { L l; R r; Node(L l, R r) : l(l), r(r) {} HD auto operator[](int i) const { if constexpr (Op == '+') return l[i] + r[i]; else return l[i] * r[i]; } };
template <class T> inline constexpr bool is_expr = std::is_base_of_v<Expr<T>, T>;
template <class T> using wrap = std::conditional_t<std::is_arithmetic<T>::value, Scalar, T>;
template <class L, class R, std::enable_if_t<is_expr<L> || is_expr<R>, int> = 0> auto operator+(L l, R r) { return Node<'+', wrap<L>, wrap<R>>(l, r); }
template <class L, class R, typename = typename std::enable_if<is_expr<L> or is_expr<R>>::type> Node<'*', wrap<L>, wrap<R>> operator*(L l, R r) { return {l, r}; }
template <class E> __global__ void run(float *p, E e) { p[threadIdx.x] = e[threadIdx.x]; }
template <class E> void View::assign(const Expr<E> &e, int n) { run<<<1, n>>>(p, e.self()); }
template <class T, class = void> struct depth : std::integral_constant<int, 0> {};
template <class T> struct depth<T, std::void_t<decltype(std::declval<T>().l)>> : std::integral_constant<int, 1 + depth<decltype(T::l)>{}> {};
template <size_t... I> void show(const float *h, std::index_sequence<I...>) { (printf("%zu:%g ", I, h[I]), ...); puts(__func__); }
int main() {
    View a, b; float h[8];
    for (View *v : {&a, &b}) cudaMalloc(&v->p, sizeof h);
    a.assign(Index{} * 0.5 + 1, 8);
    auto e = 2 * a * a + Index() + 3.f;
    b.assign(e, 8);
    cudaMemcpy(h, b.p, sizeof h, cudaMemcpyDeviceToHost);
    show(h, std::make_index_sequence<std::extent_v<decltype(h)>>{});
    printf("%d %zu\n", depth<decltype(e)>::value, sizeof e);
    std::apply([](auto... v) { (cudaFree(v.p), ...); }, std::tuple{a, b});
}
