// Own abs float.
#include <cstdio>
float abs(float x) { return x < 0 ? -x : x; }
int main() { return 0; }
