// Base no default.
#include <cstdio>
struct A{A(int){}};
struct B:A{
B(int x)
{ }
};
int main(){}
