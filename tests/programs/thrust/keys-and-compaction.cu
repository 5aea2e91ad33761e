// The by-key, compaction, search and set families, on the device and on the host.
#include <iostream>
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

template <class It> void show(It first, It last) {
    for (; first != last; ++first) std::cout << *first << ' ';
    std::cout << '\n';
}
struct Odd {
    __host__ __device__ bool operator()(int x) const { return x % 2; }
};

template <class Vector> void exercise() {
    Vector keys{3, 1, 3, 2, 1, 3, 7, 2}, values{10, 21, 30, 41, 50, 61, 70, 81}, out(16), more(16),
        other{1, 3, 3, 5};
    thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
    show(values.begin(), values.end());
    auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), more.begin(), out.begin());
    show(more.begin(), ends.first);
    show(out.begin(), ends.second);
    show(out.begin(), thrust::inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin()));
    show(out.begin(),
         thrust::exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), 5));
    show(out.begin(), thrust::adjacent_difference(values.begin(), values.end(), out.begin()));
    show(out.begin(), thrust::upper_bound(keys.begin(), keys.end(), other.begin(), other.end(), out.begin()));
    std::cout << thrust::lower_bound(keys.begin(), keys.end(), 3) - keys.begin()
              << thrust::binary_search(keys.begin(), keys.end(), 4) << '\n';
    show(out.begin(), thrust::gather(other.begin(), other.end(), values.begin(), out.begin()));
    show(out.begin(), thrust::merge_by_key(keys.begin(), keys.end(), other.begin(), other.end(),
                                           values.begin(), other.begin(), more.begin(), out.begin())
                          .second);
    show(out.begin(), thrust::set_union(keys.begin(), keys.end(), other.begin(), other.end(), out.begin()));
    show(out.begin(),
         thrust::set_intersection(keys.begin(), keys.end(), other.begin(), other.end(), out.begin()));
    show(out.begin(),
         thrust::set_symmetric_difference(keys.begin(), keys.end(), other.begin(), other.end(), out.begin()));
    out = values;
    std::cout << thrust::partition(out.begin(), out.end(), Odd()) - out.begin() << ": ";
    show(out.begin(), out.end());
    show(out.begin(), thrust::remove_if(out.begin(), out.end(), keys.begin(), Odd()));
    show(values.begin(), thrust::unique_by_key(keys.begin(), keys.end(), values.begin()).second);
    other.insert(other.begin() + 1, 2, 9);
    other.erase(other.begin());
    other.push_back(4);
    show(other.begin(), other.end());
    std::cout << other.capacity() << (other == other) << (other != keys) << '\n';
}

int main() {
    exercise<thrust::device_vector<int>>();
    exercise<thrust::host_vector<int>>();
}
