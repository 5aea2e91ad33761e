// A dependent iterator type is named without typename.
#include <iostream>
#include <vector>
template <class T> T total(const std::vector<T> &v) {
    T s = 0;
    for (std::vector<T>::const_iterator it = v.begin(); it != v.end(); ++it)
        s += *it;
    return s;
}
int main() {
    std::cout << total(std::vector<int>{1, 2, 3});
}
