// Device static member.
#include <cstdio>
struct A{
static __device__ int n; };
int main(){}
