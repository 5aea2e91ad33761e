// Static repeated outside.
#include <cstdio>
struct A{ static int f(); };
static int A::f(){return 1;}
int main(){}
