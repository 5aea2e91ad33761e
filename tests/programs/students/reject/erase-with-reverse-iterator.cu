// erase is given a reverse iterator.
#include <iostream>
#include <set>
int main() {
    std::multiset<int> s{1, 2, 2, 3};
    while (s.size() > 1) {
        std::cout << *s.rbegin();
        s.erase(s.rbegin());
    }
}
