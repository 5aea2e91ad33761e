// A stream operator reads private members without being a friend.
#include <iostream>
template <class T> class Box {
    T w, h;
public:
    Box(T w, T h) : w(w), h(h) {}
};
template <class T> std::ostream &operator<<(std::ostream &o, const Box<T> &b) {
    o << "box ";
    return o << b.w << 'x' << b.h;
}
int main() {
    std::cout << Box<int>(2, 3) << '\n';
}
