// Variable named y1.
#include <cstdio>
#include <cmath>
int x1,
y1;
int main(){ y1=2; printf("%d",y1); }
