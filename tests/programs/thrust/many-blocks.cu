// Reductions, scans, compaction and sorts over ranges that span several blocks, and over empty ones.
// nvcc: --extended-lambda
#include <cstdio>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/inner_product.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/unique.h>

// Depends on the order of the elements.
unsigned digest(const thrust::device_vector<unsigned> &v) {
    return thrust::inner_product(v.begin(), v.end(), thrust::make_counting_iterator(1u), 0u);
}

// Associative but not commutative.
struct LastNonZero {
    __host__ __device__ unsigned operator()(unsigned a, unsigned b) const { return b ? b : a; }
};

int main() {
    for (int n : {0, 1, 257, 2048, 4500}) {
        thrust::device_vector<unsigned> keys(n), order(n), out(n);
        thrust::tabulate(keys.begin(), keys.end(),
                         [] __device__(unsigned i) { return i * i * 2654435761u >> 27; });
        printf("%d: %u %d", n, thrust::reduce(keys.begin(), keys.end(), 7u),
               int(thrust::max_element(keys.begin(), keys.end()) - keys.begin()));
        thrust::exclusive_scan(keys.begin(), keys.end(), out.begin(), 3u);
        printf(" %u", digest(out));
        thrust::inclusive_scan(keys.begin(), keys.end(), out.begin(), LastNonZero());
        printf(" %u", digest(out));
        thrust::sequence(order.begin(), order.end());
        thrust::sort_by_key(keys.begin(), keys.end(), order.begin(), thrust::greater<unsigned>());
        printf(" %u", digest(order));
        keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end());
        printf(" %zu %u\n", keys.size(), digest(keys));
    }
}
