// Vector without header.
#include <cstdio>
#include <iostream>
int main() {
std::vector<int> v; }
