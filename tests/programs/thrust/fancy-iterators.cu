// Counting, constant, transform, permutation, reverse, zip and discard iterators, with placeholders.
// nvcc: --extended-lambda
#include <iostream>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/zip_function.h>
using namespace thrust::placeholders;

template <class It> void show(It first, It last) {
    thrust::copy(first, last, std::ostream_iterator<float>(std::cout, " "));
    std::cout << '\n';
}

struct Square {
    __host__ __device__ int operator()(int x) const { return x * x; }
};
struct MultiplyAdd {
    template <class Tuple> __device__ void operator()(Tuple t) {
        thrust::get<2>(t) += thrust::get<0>(t) * thrust::get<1>(t);
    }
};
struct Product {
    __host__ __device__ float operator()(const thrust::tuple<int, float> &t) const {
        return thrust::get<0>(t) * thrust::get<1>(t);
    }
};

int main() {
    auto count = thrust::make_counting_iterator(3);
    thrust::device_vector<int> a(count, count + 6), map{5, 0, 2};
    thrust::device_vector<float> b(6), c(6, 1);
    thrust::transform(a.begin(), a.end(), thrust::make_constant_iterator(0.5f), b.begin(), _1 * _2 + 1);
    show(b.rbegin(), b.rend());
    auto squares = thrust::make_transform_iterator(a.begin(), Square());
    std::cout << thrust::reduce(squares, squares + 6) << ' ' << squares[1] << ' ' << count[4] << '\n';
    auto picked = thrust::make_permutation_iterator(a.begin(), map.begin());
    thrust::for_each(picked, picked + 3, _1 *= -1);
    show(a.begin(), a.end());

    auto first = thrust::make_zip_iterator(thrust::make_tuple(a.begin(), b.begin(), c.begin()));
    auto last = thrust::make_zip_iterator(a.end(), b.end(), c.end());
    thrust::for_each(first, last, MultiplyAdd());
    thrust::sort(first, last);
    show(c.begin(), c.end());
    thrust::tuple<int, float, float> largest = *thrust::max_element(first, last);
    std::cout << thrust::get<0>(largest) << ' ' << thrust::get<1>(first[0]) << ' ' << last - first << '\n';

    auto pairs = thrust::make_zip_iterator(a.begin(), b.begin());
    thrust::transform(pairs, pairs + 6, c.begin(), Product());
    thrust::for_each(first, last,
                     thrust::make_zip_function([] __device__(int x, float, float &z) { z -= x; }));
    show(c.begin(), c.end());
    thrust::copy(count, count + 3, thrust::make_transform_output_iterator(map.begin(), Square()));
    show(map.begin(), map.end());
    std::cout << thrust::copy_if(a.begin(), a.end(), thrust::make_discard_iterator(), _1 > 0) -
                     thrust::make_discard_iterator()
              << '\n';
}
