// A global named count clashes with std::count under using namespace std.
#include <iostream>
#include <algorithm>
using namespace std;
int count = 0;
void hanoi(int n, char a, char b, char c) {
    if (n == 0) return;
    hanoi(n - 1, a, c, b);
    count++;
    hanoi(n - 1, c, b, a);
}
int main() {
    hanoi(5, 'A', 'B', 'C');
    cout << count << endl;
}
