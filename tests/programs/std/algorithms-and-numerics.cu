// The searching, modifying, set and numeric algorithms.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <numeric>
#include <vector>
using namespace std;

template <class C> void show(const C &c) {
    copy(begin(c), end(c), ostream_iterator<int>(cout, " "));
    cout << '\n';
}

int main() {
    vector<int> v{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 5}, w, part{5, 3};
    auto at = [&](auto it) { cout << it - v.begin() << ' '; };
    at(search(v.begin(), v.end(), part.begin(), part.end()));
    at(search_n(v.begin(), v.end(), 2, 5));
    at(adjacent_find(v.begin(), v.end()));
    at(find_end(v.begin(), v.end(), part.begin(), part.begin() + 1));
    at(find_first_of(v.begin() + 1, v.end(), part.begin(), part.end()));
    at(minmax_element(v.begin(), v.end()).first);
    at(max_element(v.begin(), v.end()));
    at(is_sorted_until(v.begin(), v.end()));
    cout << max({1, 7, 3}) << min(2.5, 1.5) << clamp(12, 0, 9) << minmax({4, 2, 8}).second << gcd(12, -18)
         << lcm(4, 6) << '\n';
    v.erase(remove(v.begin(), v.end(), 1), v.end());
    replace(v.begin(), v.end(), 9, 0);
    reverse(v.begin(), v.end());
    show(v);
    sort(v.begin(), v.end());
    unique_copy(v.begin(), v.end(), back_inserter(w));
    show(w);
    at(lower_bound(v.begin(), v.end(), 5));
    at(upper_bound(v.begin(), v.end(), 5));
    at(partition_point(v.begin(), v.end(), [](int x) { return x < 4; }));
    cout << binary_search(v.begin(), v.end(), 1) << includes(v.begin(), v.end(), w.begin(), w.end())
         << is_permutation(w.begin(), w.end(), w.rbegin()) << '\n';
    int odd[] = {1, 3, 5, 7};
    ostream_iterator<int> out(cout);
    set_union(w.begin(), w.end(), odd, odd + 4, out);
    set_intersection(w.begin(), w.end(), odd, odd + 4, out);
    set_difference(w.begin(), w.end(), odd, odd + 4, out);
    set_symmetric_difference(w.begin(), w.end(), odd, odd + 4, out);
    merge(w.begin(), w.end(), odd, odd + 4, out);
    cout << '\n';
    v.erase(unique(v.begin(), v.end()), v.end());
    v.insert(v.end(), odd, odd + 4);
    inplace_merge(v.begin(), v.end() - 4, v.end());
    show(v);
    do copy_n(odd, 3, out);
    while (next_permutation(odd, odd + 3));
    prev_permutation(odd, odd + 4);
    show(odd);
    iota(w.begin(), w.end(), 1);
    partial_sum(w.begin(), w.end(), w.begin());
    show(w);
    exclusive_scan(w.begin(), w.end(), w.begin(), 100);
    adjacent_difference(w.begin(), w.end(), w.begin());
    show(w);
    fill_n(w.begin(), 3, 2.9);
    transform(w.begin(), w.end(), v.begin(), w.begin(), plus<int>());
    show(w);
    vector<float> small(103);
    generate(small.begin(), small.end(), [n = 0]() mutable { return 1.0f / ++n; });
    cout.precision(9);
    cout << accumulate(small.begin(), small.end(), 0.0f) << ' ' << reduce(small.begin(), small.end()) << ' '
         << accumulate(small.begin(), small.end(), 0) << ' '
         << inner_product(small.begin(), small.end(), small.begin(), 0.0) << ' '
         << transform_reduce(small.begin(), small.end(), small.begin(), 0.0f) << '\n';
}
