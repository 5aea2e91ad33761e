// Constructor return type.
#include <cstdio>
struct A{
void A(){} };
int main(){}
