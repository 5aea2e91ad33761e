// Shared sized by pow.
#include <cstdio>
const int n=ceil(7/2.0);
__global__ void k(){
__shared__ int s[n]; s[0]=1; }
int main(){}
