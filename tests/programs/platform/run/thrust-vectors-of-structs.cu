// Device vectors grow, shrink and compare, hold structs, and are gathered, scattered and shuffled.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/scatter.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <vector>

struct Item {
  int id = -1;
  float weight = 0.5f;
  __host__ __device__ bool operator<(const Item &other) const { return weight < other.weight; }
};

static void show(const thrust::device_vector<int> &values) {
  for (int value : values) printf("%d ", value);
  printf("(capacity %zu)\n", values.capacity());
}

int main() {
  thrust::device_vector<int> values(std::vector<int>{5, 6, 7});
  values.push_back(8);
  values.insert(values.begin() + 1, 3, -1);
  show(values);
  values.erase(thrust::remove(values.begin(), values.end(), -1), values.end());
  values.resize(6, 2);
  values[0] += values.back();
  values[1]++;
  values[2] = values[3];
  show(values);
  values.shrink_to_fit();
  thrust::device_vector<int> map{5, 3, 1, 0, 2, 4}, gathered(6), restored(6, 99), stencil{1, 0, 1, 1, 0, 1};
  thrust::gather(map.begin(), map.end(), values.begin(), gathered.begin());
  thrust::scatter_if(gathered.begin(), gathered.end(), map.begin(), stencil.begin(), restored.begin());
  show(gathered), show(restored);
  thrust::host_vector<int> copy = values;
  printf("equal %d %d\n", copy == values, restored == values);
  thrust::shuffle(map.begin(), map.end(), thrust::default_random_engine(3));
  thrust::sort(map.begin(), map.end());
  map.swap(values);
  show(values);
  thrust::device_vector<Item> items(4);
  items[1] = Item{1, 2.5f};
  items[3] = Item{3, 0.25f};
  thrust::stable_sort(items.begin(), items.end());
  for (Item item : items) printf("%d:%g ", item.id, item.weight);
  printf("\n");
}
