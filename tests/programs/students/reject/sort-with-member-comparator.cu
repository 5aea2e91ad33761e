// std::sort is given a member function that is not static.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
class Solution {
    vector<vector<int>> jobs;
    bool byEnd(const vector<int> &a, const vector<int> &b) { return a[1] < b[1]; }
public:
    void add(int s, int e) { jobs.push_back({s, e}); }
    int best() {
        sort(jobs.begin(), jobs.end(), byEnd);
        int n = 0, t = 0;
        for (auto &j : jobs) if (j[0] >= t) n++, t = j[1];
        return n;
    }
};
int main() {
    Solution s;
    s.add(1, 3); s.add(2, 5); s.add(4, 7);
    cout << s.best() << endl;
}
