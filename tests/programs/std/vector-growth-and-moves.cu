// A vector's capacities, and the order in which it copies, moves and destroys its elements.
#include <cstdio>
#include <vector>

template <bool Quiet> struct Loud {
    int id;
    Loud(int id = 0) : id(id) { printf("+%d ", id); }
    Loud(const Loud &o) : id(o.id) { printf("c%d ", id); }
    Loud(Loud &&o) noexcept(Quiet) : id(o.id) { printf("m%d ", id); }
    Loud &operator=(const Loud &o) {
        printf("c=%d ", id = o.id);
        return *this;
    }
    Loud &operator=(Loud &&o) {
        printf("m=%d ", id = o.id);
        return *this;
    }
    ~Loud() { printf("-%d ", id); }
};

template <class T> void exercise() {
    std::vector<T> v;
    for (int i = 1; i <= 3; i++) v.emplace_back(i);
    T extra(9);
    v.insert(v.begin(), extra);
    v.insert(v.begin() + 1, T(8));
    v.erase(v.begin());
    v.resize(6);
    v.reserve(20);
    std::vector<T> w = {T(5), T(6)};
    v.insert(v.begin() + 1, w.begin(), w.end());
    v.insert(v.end() - 1, w.begin(), w.end());
    w = v;
    v = std::move(w);
    printf("\n");
}

template <class V> void show(const V &v) {
    printf("%zu/%zu:", v.size(), v.capacity());
    for (auto x : v) printf(" %d", int(x));
    printf("\n");
}

int main() {
    exercise<Loud<true>>();
    exercise<Loud<false>>();
    std::vector<int> v;
    for (int i = 0; i < 9; i++) {
        v.push_back(i);
        printf("%zu ", v.capacity());
    }
    v.resize(17, v[2]);
    show(v);
    v.insert(v.begin() + 2, 3, v[8]);
    show(v);
    v.erase(v.begin() + 4, v.end() - 9);
    v.shrink_to_fit();
    show(v);
    v.assign(3, 7);
    v.insert(v.end(), {1, 2});
    show(v);
    std::vector<int> copy(v.rbegin(), v.rend());
    show(copy);
    printf("%d %d %d %d\n", v < copy, v == v, *--v.end(), int(v.cend() - v.begin()));
    std::vector<std::vector<int>> grid(2, std::vector<int>(3, 4));
    grid.push_back({1, 2});
    grid.resize(5);
    show(grid[2]);
    show(grid[4]);
    std::vector<bool> bits(5);
    bits[1] = true;
    bits.push_back(true);
    bits[0] = bits[1];
    bits.flip();
    bits.insert(bits.begin(), true);
    show(bits);
    bits.resize(70, true);
    bits.erase(bits.begin() + 8, bits.end());
    show(bits);
}
