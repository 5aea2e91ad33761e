// Thrust over raw pointers: in a stream, on the host, inside a kernel, and with vectorised searches.
// nvcc: --extended-lambda
#include <cstdio>
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/find.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/partition.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>

__global__ void sortRows(int *values, int *sums) {
  int *row = values + 6 * threadIdx.x;
  thrust::sort(thrust::seq, row, row + 6);
  sums[threadIdx.x] = thrust::reduce(thrust::seq, row, thrust::lower_bound(thrust::seq, row, row + 6, 6));
}

static void show(const thrust::device_vector<int> &values) {
  for (size_t i = 0; i < values.size(); i++) printf("%d%c", (int)values[i], i + 1 == values.size() ? '\n' : ' ');
}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  thrust::device_vector<int> values(18), sums(3), bins(5);
  int *raw = values.data().get();
  thrust::tabulate(thrust::cuda::par_nosync.on(stream), raw, raw + 18, [] __host__ __device__(int i) { return i * i % 13; });
  sortRows<<<1, 3, 0, stream>>>(raw, thrust::raw_pointer_cast(&sums[0]));
  cudaStreamSynchronize(stream);
  show(values), show(sums);
  auto odd = [] __host__ __device__(int x) { return x % 2 == 1; };
  printf("first odd at %td, sorted until %td\n", thrust::find_if(thrust::device, raw, raw + 18, odd) - raw,
         thrust::is_sorted_until(values.begin(), values.end()) - values.begin());
  printf("%td odd\n", thrust::stable_partition(thrust::cuda::par.on(stream), raw, raw + 18, odd) - raw);
  show(values);
  thrust::sort(thrust::device_pointer_cast(raw), thrust::device_pointer_cast(raw) + 18);
  thrust::upper_bound(values.begin(), values.end(), thrust::make_counting_iterator(0), thrust::make_counting_iterator(5), bins.begin());
  thrust::adjacent_difference(bins.begin(), bins.end(), bins.begin());
  show(bins);
  auto range = thrust::equal_range(values.begin(), values.end(), 9);
  printf("nines from %td to %td\n", range.first - values.begin(), range.second - values.begin());
  thrust::transform_exclusive_scan(bins.begin(), bins.end(), bins.begin(), thrust::square<int>(), 100, thrust::plus<int>());
  show(bins);
  int host[] = {4, -9, 2};
  printf("%d\n", thrust::transform_reduce(thrust::host, host, host + 3, thrust::negate<int>(), 0, thrust::maximum<int>()));
  cudaStreamDestroy(stream);
}
