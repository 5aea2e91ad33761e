// Protected through base.
#include <cstdio>
class A{ protected: int x; };
class B:public A{ int f(A &a){
return a.x; } };
int main(){}
