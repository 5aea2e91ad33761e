#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

int main() {
    thrust::host_vector<int> values(64);
    for (int &value : values) value = rand() % 100;
    thrust::device_vector<int> onDevice = values;
    thrust::sort(onDevice.begin(), onDevice.end());
    printf("least %d, sum %d\n", (int)onDevice[0], thrust::reduce(onDevice.begin(), onDevice.end()));
}
