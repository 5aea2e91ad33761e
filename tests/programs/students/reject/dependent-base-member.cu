// A derived class template names its base's member without this->.
#include <iostream>
template <class T> class Container {
protected:
    T data[16]; int used = 0;
public:
    int size() const { return used; }
};
template <class T> class Stack : public Container<T> {
public:
    void push(T v) {
        data[used++] = v;
    }
};
int main() {
    Stack<int> s;
    s.push(1);
    std::cout << s.size();
}
