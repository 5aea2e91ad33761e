// A lambda that is not mutable changes what it captured by value.
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
    std::vector<int> v(5);
    int next = 0;
    std::generate(v.begin(), v.end(), [=]() {
        return next++;
    });
    std::cout << v[4];
}
