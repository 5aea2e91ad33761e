#include <iostream>
#include <string>
#include <utility>
#include <vector>

using namespace std::rel_ops;

struct Version {
    int number;
    bool operator==(const Version &other) const { return number == other.number; }
    bool operator<(const Version &other) const { return number < other.number; }
};

template <class T> void compare(const T &a, const T &b) {
    std::cout << (a != b) << (a > b) << (a <= b) << (a >= b) << '\n';
}

int main() {
    compare(Version{1}, Version{2});
    compare(Version{2}, Version{2});
    compare(Version{3}, Version{2});

    // The library's own operators are more specialised, so they still win.
    std::vector<int> values{1, 2};
    compare(std::string("b"), std::string("a"));
    compare(std::make_pair(1, 2), std::make_pair(1, 3));
    compare(values, values);
    compare(values.begin(), values.end());
    compare(values.rbegin(), values.rend());
}
