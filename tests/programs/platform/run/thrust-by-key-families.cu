// Thrust's by-key algorithms, with custom predicates and operators.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/unique.h>
using Ints = thrust::device_vector<int>;

struct SameTens {
  __host__ __device__ bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

static void show(const char *name, const Ints &values, long count) {
  thrust::host_vector<int> host(values.begin(), values.begin() + count);
  printf("%s:", name);
  for (int value : host) printf(" %d", value);
  printf("\n");
}

int main() {
  Ints keys{31, 12, 35, 12, 20, 17, 31, 44}, values(8), k(16), v(16);
  thrust::sequence(values.begin(), values.end(), 3, 2);
  thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), thrust::greater<int>());
  show("descending", values, 8);
  auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), k.begin(), v.begin(), SameTens(), thrust::maximum<int>());
  show("groups", k, ends.first - k.begin());
  show("largest", v, ends.second - v.begin());
  auto counted = thrust::reduce_by_key(keys.begin(), keys.end(), thrust::constant_iterator<int>(1), thrust::make_discard_iterator(), v.begin());
  show("counts", v, counted.second - v.begin());
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), v.begin(), 2, SameTens(), thrust::multiplies<int>());
  show("products", v, 8);
  thrust::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), v.begin());
  show("sums", v, 8);
  ends = thrust::unique_by_key_copy(keys.begin(), keys.end(), values.begin(), k.begin(), v.begin(), SameTens());
  show("firsts", v, ends.second - v.begin());
  ends = thrust::unique_by_key(keys.begin(), keys.end(), values.begin());
  show("unique", values, ends.second - values.begin());
}
