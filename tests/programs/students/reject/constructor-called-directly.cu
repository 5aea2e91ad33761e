// Constructor called directly.
#include <cstdio>
struct A{ A(){} A(int){
A::A(); } };
int main(){}
