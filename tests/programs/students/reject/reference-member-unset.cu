// Reference member unset.
#include <cstdio>
struct A{ int &n;
A(int k)
{ }
};
int main(){}
