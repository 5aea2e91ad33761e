// std::max is given an int and a size_t.
#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<string> words = {"a", "bcd", "ef"};
    int longest = 0;
    for (auto &w : words) {
        longest = max(longest, (int)w.size());
        longest = std::max(longest, w.size());
    }
    cout << longest << "\n";
}
