// Variable named index.
#include <cstdio>
#include <string>
#include <cstring>
int index = 0;
int main(){ printf("%d",index); }
