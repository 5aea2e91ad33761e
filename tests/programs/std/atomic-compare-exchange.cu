#include <atomic>
#include <cstdio>

int main() {
    std::atomic<int> value{1};
    int expected = 5;
    bool swapped = std::atomic_compare_exchange_strong(&value, &expected, 2);
    printf("%d %d %d\n", swapped, expected, value.load());
    while (!std::atomic_compare_exchange_weak(&value, &expected, 3)) {}
    printf("%d %d\n", expected, value.load());
}
