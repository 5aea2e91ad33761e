// Shuffling and sampling, drawing from the generator exactly as Linux does.
#pragma once
#include <cstdlib>
#include <ww/std/algorithm-base.h>
#include <ww/std/random-uniform-int.h>

namespace __ww {

// Whether one draw has enough values to choose two positions below n.
template <class Engine> bool draws_pairs(size_t n) { return size_t(Engine::max() - Engine::min()) / n >= n; }

} // namespace __ww

namespace std {

template <class It, class Engine> void shuffle(It first, It last, Engine &&engine) {
    size_t n = last - first;
    if (n < 2) return;
    bool in_pairs = __ww::draws_pairs<remove_reference_t<Engine>>(n);
    for (size_t i = 1; i < n; i++) {
        if (in_pairs && (n - i) % 2 == 0) {
            size_t both = __ww::draw_up_to(engine, (i + 1) * (i + 2) - 1);
            swap(first[i], first[both / (i + 2)]);
            swap(first[i + 1], first[both % (i + 2)]);
            i++;
        } else {
            swap(first[i], first[__ww::draw_up_to(engine, i)]);
        }
    }
}

template <class It, class Below> void random_shuffle(It first, It last, Below &&below) {
    for (ptrdiff_t i = 1; i < last - first; i++) {
        ptrdiff_t other = below(i + 1);
        if (other != i) swap(first[i], first[other]);
    }
}
template <class It> void random_shuffle(It first, It last) {
    std::random_shuffle(first, last, [](ptrdiff_t n) { return ::rand() % n; });
}

template <class In, class Out, class Size, class Engine>
Out sample(In first, In last, Out out, Size size, Engine &&engine) {
    size_t left = std::distance(first, last), wanted = size_t(size) < left ? size_t(size) : left;
    auto consider = [&](size_t draw) {
        if (draw < wanted) {
            *out++ = *first;
            wanted--;
        }
        left--;
        ++first;
    };
    if (left && __ww::draws_pairs<remove_reference_t<Engine>>(left)) {
        while (wanted && left >= 2) {
            size_t fewer = left - 1, both = __ww::draw_up_to(engine, left * fewer - 1);
            consider(both / fewer);
            consider(both % fewer);
        }
    }
    while (wanted) consider(__ww::draw_up_to(engine, left - 1));
    return out;
}

} // namespace std
