// An override misses a const, so the class stays abstract.
#include <iostream>
#include <memory>
struct Shape { virtual double area() const = 0; virtual ~Shape() = default; };
struct Circle : Shape {
    double r = 1;
    double area() { return 3.14 * r * r; }
};
int main() {
    Shape *s;
    s = new Circle();
    std::cout << s->area();
    delete s;
}
