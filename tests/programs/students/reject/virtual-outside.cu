// Virtual outside.
#include <cstdio>
struct A{ virtual int f(); };
virtual int A::f(){return 1;}
int main(){}
