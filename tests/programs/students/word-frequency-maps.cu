// Word counts with maps, a multimap and string handling.
// stdin: The quick brown fox; the lazy dog. THE END, or is it the end?
// stdin: 
// stdin: A fox is quick, a dog is not.
#include <iostream>
#include <sstream>
#include <map>
#include <set>
#include <unordered_map>
#include <algorithm>
#include <iterator>
#include <iomanip>
using namespace std;
int main() {
    map<string, set<int> > where; unordered_map<string, int> freq; string line; int no = 0;
    while (getline(cin, line)) {
        no++;
        line.erase(remove_if(line.begin(), line.end(), ::ispunct), line.end());
        transform(line.begin(), line.end(), line.begin(), ::tolower);
        istringstream in(line);
        for (istream_iterator<string> it(in), e; it != e; ++it) { freq[*it]++; where[*it].insert(no); }
    }
    for (auto &kv : freq) cout << kv.first << ":" << kv.second << " ";
    cout << endl;
    multimap<int, string, greater<int> > by;
    for (map<string, set<int> >::const_iterator it = where.begin(); it != where.end(); it++) by.insert(make_pair(freq.at(it->first), it->first));
    auto range = by.equal_range(2);
    cout << distance(range.first, range.second) << " twice\n";
    for (auto it = by.begin(); it != next(by.begin(), 5); ++it) {
        cout << setfill('.') << setw(10) << left << it->second << string(it->first, '*') << ' ';
        copy(where[it->second].rbegin(), where[it->second].rend(), ostream_iterator<int>(cout, ","));
        cout << '\n';
    }
    try { freq.at("cat"); } catch (const exception &e) { cout << e.what() << endl; }
}
