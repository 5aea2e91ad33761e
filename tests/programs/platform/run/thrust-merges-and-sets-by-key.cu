// Merges and set operations by key, where keys repeat.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/merge.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
using Ints = thrust::device_vector<int>;

static void show(const char *name, const Ints &values, long count) {
  thrust::host_vector<int> host(values.begin(), values.begin() + count);
  printf("%s:", name);
  for (int value : host) printf(" %d", value);
  printf("\n");
}

int main() {
  Ints keys{12, 12, 17, 20, 31, 31, 35, 44}, values(8), k(16), v(16), other{12, 18, 44, 50};
  thrust::sequence(values.begin(), values.end(), 3, 2);
  auto ends = thrust::merge_by_key(keys.begin(), keys.end(), other.begin(), other.end(), values.begin(), other.rbegin(), k.begin(), v.begin());
  show("merged", v, ends.second - v.begin());
  ends = thrust::set_union_by_key(keys.begin(), keys.end(), other.begin(), other.end(), values.begin(), other.begin(), k.begin(), v.begin());
  show("keys", k, ends.first - k.begin());
  show("union", v, ends.second - v.begin());
}
