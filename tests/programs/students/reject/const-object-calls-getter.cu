// A getter without const is called through a const reference.
#include <iostream>
class Fraction {
    int n, d;
public:
    Fraction(int n, int d) : n(n), d(d) {}
    int num() { return n; }
    int den() const { return d; }
};
bool operator<(const Fraction &a, const Fraction &b) {
    return a.den() > 0 &&
           a.num() * b.den() < b.num() * a.den();
}
int main() { std::cout << (Fraction(1, 2) < Fraction(2, 3)); }
