// Fancy iterators stacked on each other: a strided view, a transpose, sorted rows and converted output.
#include <iostream>
#include <iterator>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/zip_function.h>
using namespace thrust::placeholders;

struct Transposed {
  __host__ __device__ int operator()(int i) const { return i % 3 * 4 + i / 3; }
};
struct Blend {
  __host__ __device__ void operator()(int &a, float b, int index) const { a = a * b + index; }
};

template <class Iterator> void show(Iterator first, int count) {
  thrust::copy_n(first, count, std::ostream_iterator<float>(std::cout, " "));
  std::cout << '\n';
}

int main() {
  thrust::counting_iterator<int> zero(0);
  auto scrambled = thrust::make_transform_iterator(zero, _1 * 7 % 12);
  thrust::device_vector<int> matrix(scrambled, scrambled + 12);
  show(thrust::make_permutation_iterator(matrix.begin(), thrust::make_transform_iterator(zero, Transposed())), 12);
  auto column = thrust::make_permutation_iterator(matrix.begin() + 1, thrust::make_transform_iterator(zero, _1 * 4));
  thrust::fill(column, column + 3, 5);
  show(matrix.rbegin(), 12);
  thrust::device_vector<float> weights(12);
  thrust::inclusive_scan(matrix.rbegin(), matrix.rend(), thrust::make_transform_output_iterator(weights.begin(), _1 * 0.5f));
  show(weights.begin(), 12);
  auto rows = thrust::make_zip_iterator(matrix.begin(), weights.begin());
  thrust::sort(rows, rows + 12, thrust::greater<thrust::tuple<int, float>>());
  show(weights.begin(), 12);
  auto triples = thrust::make_zip_iterator(thrust::make_tuple(matrix.begin(), weights.begin(), zero));
  thrust::for_each_n(triples, 12, thrust::make_zip_function(Blend()));
  show(matrix.data(), 12);
  auto best = thrust::max_element(rows, rows + 12);
  thrust::tuple<int, float> top = *best;
  auto [value, weight] = top;
  std::cout << best - rows << ": " << value << ' ' << weight << ' ' << thrust::get<1>(rows[2]) << '\n';
}
