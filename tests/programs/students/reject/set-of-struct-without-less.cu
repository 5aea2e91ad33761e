// A set of structs is ordered by a comparison that is not const.
#include <iostream>
#include <set>
struct Point {
    int x, y;
    bool operator<(const Point &o) const { return x < o.x; }
    void shift(int d) { x += d; }
};
int main() {
    std::set<Point> s{{1, 2}, {3, 4}};
    for (auto &p : s)
        p.shift(1);
    std::cout << s.size();
}
