// Float static const inside.
#include <cstdio>
struct A{
static const float n = 0.5f;
};
int main(){}
