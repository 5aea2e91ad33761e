// One step of k-means with zip iterators, tuples and sort_by_key.
#include <thrust/device_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/execution_policy.h>
#include <thrust/binary_search.h>
#include <thrust/adjacent_difference.h>
#include <thrust/random.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/inner_product.h>
#include <cstdio>
typedef thrust::tuple<int, int> Pt;
struct Rand { unsigned seed; __host__ __device__ int operator()(int i) const { thrust::minstd_rand e(seed); e.discard(i); return thrust::uniform_int_distribution<int>(0, 99)(e); } };
struct Add { __host__ __device__ Pt operator()(const Pt &a, const Pt &b) const { return thrust::make_tuple(thrust::get<0>(a) + thrust::get<0>(b), thrust::get<1>(a) + thrust::get<1>(b)); } };
struct Label { template <class T> __device__ void operator()(T t) { int x, y, k; thrust::tie(x, y, k) = t; thrust::get<2>(t) = (x > 50) + 2 * (y > 50); } };
int main() {
    const int n = 48; thrust::device_vector<int> x(n), y(n), k(n), sx(4), sy(4), cnt(4);
    thrust::tabulate(x.begin(), x.end(), Rand{12345}); thrust::transform(thrust::device, thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(n), y.begin(), Rand{777777});
    thrust::for_each_n(thrust::make_zip_iterator(x.begin(), y.begin(), k.begin()), n, Label());
    auto pts = thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin()));
    thrust::stable_sort_by_key(k.begin(), k.end(), pts);
    thrust::reduce_by_key(k.cbegin(), k.cend(), pts, thrust::make_discard_iterator(), thrust::make_zip_iterator(sx.begin(), sy.begin()), thrust::equal_to<int>(), Add());
    thrust::upper_bound(k.begin(), k.end(), thrust::make_counting_iterator(0), thrust::make_counting_iterator(4), cnt.begin());
    thrust::adjacent_difference(cnt.begin(), cnt.end(), cnt.begin());
    for (int c = 0; c < 4; c++) printf("%d: %d points at %.2f %.2f\n", c, (int)cnt[c], sx[c] / (double)cnt[c], 1.0 * sy[c] / cnt[c]);
    std::vector<int> back(n); thrust::copy(x.rbegin(), x.rend(), back.begin());
    printf("%d %d\n", back[0], thrust::inner_product(x.begin(), x.end(), y.begin(), 0));
}
