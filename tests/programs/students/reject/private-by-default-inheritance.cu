// A class inherits privately because public was left out.
#include <iostream>
#include <vector>
class Animal { public: virtual void speak() { std::cout << "...\n"; } virtual ~Animal() {} };
class Dog : Animal { public: void speak() override { std::cout << "woof\n"; } };
int main() {
    Dog d;
    d.speak();
    Animal *a = &d;
    a->speak();
}
