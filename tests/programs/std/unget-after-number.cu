// Unget after number.
#include <cstdio>
#include <iostream>
#include <fstream>

int main() {
    std::ofstream("t.txt") << "123 45\n";
    std::ifstream f("t.txt");
    int n;
    f >> n;
    std::cout << f.tellg() << ' ';
    f.unget();
    f >> n;
    std::cout << n << ' ' << f.good();
    f.seekg(-3, std::ios::end);
    f >> n;
    std::cout << n << '\n';
    remove("t.txt");
}
