// Template parameter shadowed.
#include <cstdio>
template<class T> struct A{
template<class T> friend void f(A<T>); };
int main(){}
