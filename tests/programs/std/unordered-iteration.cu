// The unordered containers iterate, and choose their bucket counts, as on Linux.
#include <iostream>
#include <string>
#include <unordered_map>
#include <unordered_set>
using namespace std;

template <class Set> void show(const Set &set) {
    cout << set.bucket_count() << ':';
    for (const auto &key : set) cout << ' ' << key;
    cout << '\n';
}
template <class Map> void showMap(const Map &map) {
    cout << map.bucket_count() << ':';
    for (const auto &[key, value] : map) cout << ' ' << key << '=' << value;
    cout << '\n';
}

int main() {
    unordered_set<int> numbers;
    show(numbers);
    for (int i = 0; i < 70; i++) {
        numbers.insert(i * i * 37 % 1001 - 100);
        if (i % 5 == 4) numbers.erase((i - 2) * (i - 2) * 37 % 1001 - 100);
        if (i % 23 == 0) show(numbers);
    }
    unordered_set<int> copy = numbers, listed{5, 18, 3, 31, 5}, ranged(numbers.begin(), numbers.end()),
                       sized(20);
    for (auto it = copy.begin(); it != copy.end();) it = *it % 3 ? copy.erase(it) : next(it);
    sized.insert(copy.begin(), copy.end());
    show(copy);
    show(listed);
    show(ranged);
    show(sized);
    listed.reserve(100);
    show(listed);
    listed.rehash(0);
    show(listed);
    listed.insert(numbers.begin(), numbers.end());
    show(listed);
    listed = {4, 17, 30};
    show(listed);
    unordered_set<int> reserved;
    reserved.reserve(4);
    for (int i = 0; i < 12; i++) reserved.insert(i * 7);
    show(reserved);
    show(unordered_set<double>{0.5, -2, 0, 1e9});

    unordered_map<string, int> words;
    for (string word : {"the", "warp", "runs", "the", "same", "instruction", "in", "every", "active", "lane",
                        "of", "a", "warp", "at", "one", "time", "always"})
        words[word]++;
    words.insert({"grid", 7});
    words.insert_or_assign("a", 5);
    words.try_emplace("of", 9);
    words.erase("in");
    showMap(words);
    auto moved = std::move(words);
    cout << moved.count("warp") << words.size() << (moved == moved) << (moved != words) << '\n';

    unordered_multimap<int, int> many{{1, 1}, {2, 2}, {1, 3}};
    unordered_multimap<string, int> names;
    for (int i = 0; i < 35; i++) {
        many.emplace(i * 13 % 9, i);
        names.insert({string(1 + i % 4, 'x'), i});
    }
    showMap(many);
    showMap(names);
    cout << many.count(1) << many.erase(2) << '\n';
}
