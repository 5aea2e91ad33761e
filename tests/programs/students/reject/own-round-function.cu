// Own round function.
#include <cstdio>
int round(double x){ return x+.5; }
int main(){}
