// What __PRETTY_FUNCTION__, and so a failed assert, calls a function.
#include <cstdio>
#define SHOW puts(__PRETTY_FUNCTION__)

struct Context {};
const char *plain(int *, char **, unsigned long, const short &, long double) { SHOW; return __func__; }
template <class T, int N> void scale(T *, const T &) { SHOW; }
template <class T> void take(T) { SHOW; }
namespace space {
struct Shape {
    Shape() { SHOW; }
    ~Shape() { SHOW; }
    virtual long long area() const { SHOW; return 0; }
    static void count() { SHOW; }
};
}
template <class T> struct Box { void open(int) { SHOW; } };

int main() {
    float f = 0;
    puts(plain(nullptr, nullptr, 0, 0, 0));
    scale<float, 4>(&f, f);
    take((Context *)nullptr);
    space::Shape().area();
    space::Shape::count();
    Box<unsigned>().open(0);
    SHOW;
}
