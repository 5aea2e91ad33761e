// Unstable algorithms leave equal elements, and the rest of a partition, where they do on Linux.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <random>
#include <vector>

struct Item {
    int key, id;
    bool operator<(const Item &o) const { return key < o.key; }
};
using Items = std::vector<Item>;

template <class F> void after(const char *name, F f) {
    printf("%s:", name);
    for (int n : {0, 1, 2, 5, 16, 17, 40, 151}) {
        Items items;
        for (int i = 0; i < n; i++) items.push_back({(i * i * 7 + i / 3) % 11, i});
        f(items);
        unsigned digest = 0;
        for (Item item : items) digest = digest * 31 + item.id;
        printf(" %u", digest);
    }
    printf("\n");
}

int main() {
    auto even = [](Item item) { return item.key % 2 == 0; };
    after("sort", [](Items &v) { std::sort(v.begin(), v.end()); });
    after("reversed", [](Items &v) { std::sort(v.rbegin(), v.rend()); });
    after("stable", [](Items &v) { std::stable_sort(v.begin(), v.end()); });
    after("partial", [](Items &v) { std::partial_sort(v.begin(), v.begin() + v.size() / 3, v.end()); });
    after("partial copy", [](Items &v) {
        Items few(v.size() / 2);
        std::partial_sort_copy(v.begin(), v.end(), few.begin(), few.end());
        v = few;
    });
    after("nth", [](Items &v) { std::nth_element(v.begin(), v.begin() + v.size() / 2, v.end()); });
    after("heap", [](Items &v) { std::make_heap(v.begin(), v.end()); });
    after("queue", [](Items &v) {
        std::priority_queue<Item> queue;
        for (Item item : v) queue.push(item);
        for (Item &item : v) {
            item = queue.top();
            queue.pop();
        }
    });
    after("partition", [&](Items &v) { std::partition(v.begin(), v.end(), even); });
    after("stable partition", [&](Items &v) { std::stable_partition(v.begin(), v.end(), even); });
    after("rotate", [](Items &v) { std::rotate(v.begin(), v.begin() + v.size() / 3, v.end()); });
    after("shuffle", [](Items &v) { std::shuffle(v.begin(), v.end(), std::mt19937(1)); });
    after("minstd shuffle",
          [](Items &v) { std::shuffle(v.begin(), v.end(), std::default_random_engine(7)); });
    after("rand shuffle", [](Items &v) { std::random_shuffle(v.begin(), v.end()); });
    after("sample", [](Items &v) {
        Items few;
        std::sample(v.begin(), v.end(), std::back_inserter(few), 6, std::mt19937(2));
        v = few;
    });
}
