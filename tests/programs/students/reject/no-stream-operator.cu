// A struct is printed though it has no operator<<.
#include <iostream>
#include <vector>
struct Pair { int a, b; };
template <class T> void show(const std::vector<T> &v) {
    for (const T &x : v)
        std::cout << "item "
                  << x << "\n";
}
int main() {
    show(std::vector<int>{1});
    show(std::vector<Pair>{{1, 2}});
}
