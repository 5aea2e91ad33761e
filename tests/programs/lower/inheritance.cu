// Multiple and virtual inheritance, run-time casts, covariant results and pointers to members.
#include <cstdio>
#include <typeinfo>
#include <vector>

struct Base {
    int id = 1;
    Base(int n) : id(n) { printf("Base%d ", n); }
    virtual ~Base() { printf("~Base "); }
    virtual const char *who() const { return "base"; }
};
struct Left : virtual Base {
    int l = 2;
    Left() : Base(10) { printf("Left(%s,%d) ", who(), id); }
    ~Left() { printf("~Left(%s) ", who()); }
    const char *who() const override { return "left"; }
};
struct Right : virtual Base {
    int r = 3;
    Right() : Base(20) { printf("Right(%s,%d) ", who(), id); }
    ~Right() { printf("~Right%d ", id); }
    virtual int twice() { return 2 * r + id; }
};
struct Bottom : Left, Right {
    int b = 4;
    Bottom() : Base(30) { printf("Bottom(%s) ", who()); }
    ~Bottom() { printf("~Bottom "); }
    const char *who() const override { return "bottom"; }
    int twice() override { return b + Right::twice(); }
};
struct Extra {
    char tag = 'x';
};
struct Deeper : virtual Extra, Bottom {
    double pad = 1;
    Deeper() : Base(40) {}
};

struct Shape {
    virtual Shape *self() { return this; }
    virtual int area() const = 0;
    virtual ~Shape() = default;
    int plain(int n) { return n + area(); }
};
struct Named {
    long name = 77;
    virtual ~Named() { printf("~Named "); }
    long get() const { return name; }
};
struct Square : Named, Shape {
    int side = 5;
    Square *self() override { return this; }
    int area() const override { return side * side; }
};
struct Empty {};
struct Packed : Empty {
    int value;
};
namespace geo {
template <class T, int N> struct Grid {};
enum Axis { X };
} // namespace geo

int main() {
    {
        Bottom object;
        Right &right = object;
        printf("%s %d %zu\n", right.who(), right.twice(), sizeof object);
        Bottom copy = object;
    }
    printf("\n");
    Base *base = new Deeper;
    printf("%d %d %c ", dynamic_cast<Right *>(base)->r, dynamic_cast<Left *>(dynamic_cast<Right *>(base))->l,
           dynamic_cast<Extra *>(base)->tag);
    printf("%d %s ", dynamic_cast<void *>(base) == dynamic_cast<Deeper *>(base), typeid(*base).name());
    delete base;
    printf("\n");
    {
        Left alone;
        printf("%d ", dynamic_cast<Right *>((Base *)&alone) == nullptr);
        try {
            (void)dynamic_cast<Bottom &>(alone);
        } catch (std::bad_cast &e) {
            printf("%s ", e.what());
        }
    }
    try {
        throw Bottom();
    } catch (Right &r) {
        printf("caught %d ", r.twice());
    }
    printf("\n");

    Square square;
    Shape *shape = &square, *none = (Square *)nullptr;
    printf("%d %d %d %d\n", shape->self() == shape, square.self()->side, none == nullptr,
           static_cast<Square *>(shape)->side);
    int (Shape::*area)() const = &Shape::area;
    int (Square::*moved)() const = area;
    int (Square::*plain)(int) = &Shape::plain;
    static long (Square::*const get)() const = &Square::get;
    int Square::*side = &Square::side, Square::*unset = nullptr;
    square.*side = 6;
    printf("%d %d %d %ld %d %d %d\n", (shape->*area)(), (square.*moved)(), (square.*plain)(1),
           (square.*get)(), !unset, moved != nullptr, moved == area);
    Shape *owned = new Square;
    delete owned;
    try {
        throw &square;
    } catch (const Shape *s) {
        printf("%d\n", s->area());
    }

    Packed packed{{}, 9};
    static_cast<Empty &>(packed) = Empty();
    printf("%d\n", packed.value);
    printf("%s %s %s %s %s %s\n", typeid(unsigned long).name(), typeid(const char *).name(),
           typeid(int[3]).name(), typeid(geo::Grid<float, 3>).name(), typeid(geo::Axis).name(),
           typeid(std::vector<int>).name());
}
