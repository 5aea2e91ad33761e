// A shuffle computes each element's place from its index, so that threads need share no random state.
#pragma once
#include <thrust/random.h>
#include <ww/thrust/algorithms.h>

namespace __ww {

// A keyed permutation of the numbers below a power of two, made by a Feistel network.
class random_permutation {
    static constexpr int rounds = 24;
    unsigned keys[rounds];
    int bits = 4;

  public:
    template <class Engine> __host__ __device__ random_permutation(ptrdiff_t least_size, Engine &engine) {
        while (size() < least_size) bits++;
        for (unsigned &key : keys) key = engine();
    }
    __host__ __device__ ptrdiff_t size() const { return ptrdiff_t(1) << bits; }
    __host__ __device__ ptrdiff_t operator()(ptrdiff_t index) const {
        const int high_bits = bits / 2, low_bits = bits - high_bits;
        const unsigned high_mask = (1u << high_bits) - 1, low_mask = (1u << low_bits) - 1;
        unsigned high = index >> low_bits, low = index & low_mask;
        for (int round = 0; round < rounds; round++) {
            const unsigned long product = 0xD2B74407B1CE6E93ul * high;
            high = (unsigned(product >> 32) ^ keys[round] ^ low) & high_mask;
            low = (unsigned(product) << (low_bits - high_bits) | low >> high_bits) & low_mask;
        }
        return ptrdiff_t(high) << low_bits | low;
    }
};

} // namespace __ww

namespace thrust {

/// Copies a range in a random order.
template <bool P, class It, class Out, class Engine>
__host__ __device__ void shuffle_copy(execution_policy<P> on, It first, It last, Out result, Engine &&engine) {
    const ptrdiff_t n = last - first;
    const __ww::random_permutation permutation(n, engine);
    __ww::scratch<ptrdiff_t, P> drawn(on, permutation.size()), kept(on, n);
    thrust::tabulate(on, drawn.items, drawn.items + permutation.size(), permutation);
    __ww::copy_where(on, drawn.items, permutation.size(), kept.items,
                     [n, drawn = drawn.items](ptrdiff_t i) { return drawn[i] < n; });
    thrust::gather(on, kept.items, kept.items + n, first, result);
}
/// Puts a range in a random order.
template <bool P, class It, class Engine>
__host__ __device__ void shuffle(execution_policy<P> on, It first, It last, Engine &&engine) {
    __ww::snapshot<__ww::value_of<It>, P> input(on, first, last - first);
    thrust::shuffle_copy(on, input.items, input.items + (last - first), first, engine);
}

// The engine is the caller's own, which moves on, so these cannot pass it by value as other algorithms do.
template <class It, class Out, class Engine, std::enable_if_t<!__ww::is_policy<It>, int> = 0>
__host__ __device__ void shuffle_copy(It first, It last, Out result, Engine &&engine) {
    thrust::shuffle_copy(__ww::policy_for<It, Out>(), first, last, result, engine);
}
template <class It, class Engine> __host__ __device__ void shuffle(It first, It last, Engine &&engine) {
    thrust::shuffle(__ww::policy_for<It>(), first, last, engine);
}

} // namespace thrust
