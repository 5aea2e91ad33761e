// Transform, filter, sort, scan and reduce two million values with Thrust.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

#ifdef __CUDACC__
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
namespace library = thrust;
using Values = thrust::device_vector<unsigned>;
#else
#define __device__
#define __host__
namespace library = std;
using Values = std::vector<unsigned>;
#endif

const int N = 1 << 21;

struct Scramble {
  unsigned factor;
  __host__ __device__ unsigned operator()(unsigned x) const { return x * factor >> 12; }
};

struct IsOdd {
  __host__ __device__ bool operator()(unsigned x) const { return x & 1; }
};

int main() {
  std::mt19937 random(7);
  std::vector<unsigned> input(N);
  for (unsigned &x : input) x = random();
  Values values(input.begin(), input.end()), odd(N);
  library::transform(values.begin(), values.end(), values.begin(), Scramble{2654435761u});
  auto end = library::copy_if(values.begin(), values.end(), odd.begin(), IsOdd());
  library::sort(odd.begin(), end);
  library::inclusive_scan(odd.begin(), end, odd.begin());
  printf("%d kept, checksum %u\n", int(end - odd.begin()), library::reduce(odd.begin(), end, 0u));
}
