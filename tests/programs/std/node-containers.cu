// map, set, list, forward_list, deque and the adaptors, under a run of mixed operations.
#include <deque>
#include <forward_list>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <stack>
using namespace std;

template <class C> void show(const C &c) {
    for (const auto &x : c) cout << x << ' ';
    cout << '\n';
}

int main() {
    set<int> unique;
    multiset<int, greater<int>> all;
    deque<int> both;
    for (int i = 0; i < 600; i++) {
        int key = i * i * 31 % 53;
        if (i % 3) {
            unique.insert(key);
            all.insert(key);
        } else {
            unique.erase(key + 1);
            all.erase(key);
        }
        if (i % 7 < 3) both.push_front(i);
        else both.push_back(i);
        if (i % 30) i % 2 ? both.pop_front() : both.pop_back();
    }
    show(unique);
    show(all);
    show(both);
    cout << *unique.rbegin() << ' ' << *prev(unique.end(), 2) << ' ' << *unique.lower_bound(20) << ' '
         << all.count(*all.begin()) << '\n';
    both.insert(both.begin() + 3, {-1, -2});
    both.erase(both.begin() + 1);
    both.erase(both.end() - 4, both.end() - 1);
    show(both);

    map<string, vector<int>> groups{{"b", {1, 2}}, {"a", {}}};
    groups["c"].push_back(3);
    groups.insert(make_pair("d", vector<int>(4)));
    groups.emplace("a", vector<int>(9));
    groups.emplace(piecewise_construct, forward_as_tuple("e"), forward_as_tuple(2, 7));
    auto copy = groups;
    copy.erase(copy.find("b"));
    for (auto &[name, members] : copy) cout << name << members.size() << ' ';
    cout << (copy == groups) << (groups < copy) << '\n';
    map<pair<int, int>, unique_ptr<int>> owners;
    owners[{1, 2}] = make_unique<int>(5);
    multimap<int, char> letters{{2, 'a'}, {1, 'b'}, {2, 'c'}};
    for (auto range = letters.equal_range(2); range.first != range.second; ++range.first)
        cout << range.first->second;
    cout << *owners.at({1, 2}) << '\n';

    list<int> items{5, 3, 3, 9, 1}, more(2, 4);
    items.sort();
    items.merge(more);
    items.unique();
    items.reverse();
    items.remove(5);
    items.insert(++items.begin(), 2, 8);
    more.splice(more.end(), items, items.begin());
    items.push_front(more.back());
    show(items);
    forward_list<int> chain{4, 2, 7, 2, 9};
    chain.sort();
    chain.unique();
    chain.reverse();
    chain.insert_after(chain.begin(), 0);
    chain.remove(4);
    show(chain);

    stack<int> pile;
    queue<string> line;
    priority_queue<int, vector<int>, greater<>> smallest(items.begin(), items.end());
    pile.push(1);
    pile.emplace(2);
    line.push("x");
    line.emplace(2, 'y');
    line.pop();
    smallest.pop();
    cout << pile.top() << line.front() << smallest.top() << (pile != pile) << '\n';
}
