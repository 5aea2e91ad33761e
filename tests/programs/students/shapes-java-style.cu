// A Java-like hierarchy with interfaces, covariant clones and casts.
#include <iostream>
#include <iomanip>
#include <memory>
#include <sstream>
#include <typeinfo>
#include <vector>
#include <algorithm>
#include <cmath>
using namespace std;
class Printable { public: virtual string toString() const = 0; virtual ~Printable() {} };
class Comparable { public: virtual int compareTo(const Comparable *o) const = 0; virtual ~Comparable() = default; };
class Shape : public Printable, public Comparable {
protected:
    static int count; const int id; string name;
public:
    explicit Shape(string name) : id(++count), name(name) {}
    virtual double getArea() const = 0;
    virtual Shape *clone() const = 0;
    int compareTo(const Comparable *o) const override { double d = getArea() - dynamic_cast<const Shape *>(o)->getArea(); return (d > 0) - (d < 0); }
    string toString() const override { ostringstream s; s << left << setw(8) << name << '#' << id << right << setw(9) << fixed << setprecision(2) << getArea(); return s.str(); }
    static int getCount() { return count; }
    ~Shape() { cout << "~" << this->name << endl; }
};
int Shape::count = 0;
class Circle final : public Shape { double r; public: Circle(double r) : Shape("Circle") { this->r = r; } double getArea() const { return M_PI * pow(r, 2); } Circle *clone() const { return new Circle(*this); } };
class Rect : public Shape { protected: double w, h; public: Rect(double w, double h, string n = "Rect") : Shape(n), w(w), h(h) {} double getArea() const { return w * h; } Rect *clone() const { return new Rect(*this); } };
class Square : public Rect { typedef Rect super; public: Square(double s) : super(s, s, "Square") {} string toString() const { return super::toString() + " (side " + to_string(w) + ")"; } };
ostream &operator<<(ostream &o, const Printable &p) { return o << p.toString(); }
int main() {
    vector<shared_ptr<Shape>> v{make_shared<Circle>(1.5), make_shared<Rect>(2, 3), make_shared<Square>(2)};
    v.emplace_back(v[2]->clone());
    stable_sort(begin(v), end(v), [](auto &a, auto &b) { return a->compareTo(b.get()) < 0; });
    for (const auto &s : v) cout << *s << " " << typeid(*s).name() << " " << boolalpha << (dynamic_pointer_cast<Rect>(s) != nullptr) << "\n";
    try { Circle &c = dynamic_cast<Circle &>(*v[0]); cout << c; } catch (bad_cast &e) { cout << e.what() << endl; }
    cout << Shape::getCount() << endl;
    return 0;
}
