// Own float3 struct.
#include <cstdio>
struct float3{ float x,y,z; };
int main(){}
