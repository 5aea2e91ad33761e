// Execution policies, raw pointers, algorithms inside a kernel, random numbers and complex numbers.
// nvcc: --extended-lambda
#include <cstdio>
#include <list>
#include <thrust/complex.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/random.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

__global__ void sortRows(int *rows, int *sums) {
    int *row = rows + 4 * threadIdx.x;
    thrust::sort(thrust::seq, row, row + 4);
    sums[threadIdx.x] = thrust::reduce(thrust::device, row, row + 2);
}

struct InCircle {
    __host__ __device__ int operator()(int thread) const {
        thrust::default_random_engine engine;
        thrust::uniform_real_distribution<float> unit(0, 1);
        engine.discard(2 * thread);
        float x = unit(engine), y = unit(engine);
        return x * x + y * y <= 1;
    }
};

int main() {
    thrust::host_vector<int> host(12);
    thrust::default_random_engine engine(1337);
    thrust::uniform_int_distribution<int> percent(0, 99);
    thrust::generate(host.begin(), host.end(), [&] { return percent(engine); });
    thrust::device_vector<int> rows = host;
    thrust::device_ptr<int> sums = thrust::device_malloc<int>(3);
    sortRows<<<1, 3>>>(rows.data().get(), thrust::raw_pointer_cast(sums));
    host = rows;
    for (int x : host) printf("%d ", x);
    printf("| %d %d\n", int(sums[0]), int(sums[2]));

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    thrust::sequence(thrust::cuda::par.on(stream), sums.get(), sums.get() + 3, 10, 5);
    printf("%d\n", thrust::reduce(thrust::cuda::par.on(stream), sums.get(), sums.get() + 3));
    cudaStreamDestroy(stream);
    thrust::device_free(sums);

    int plain[] = {3, 1, 2};
    thrust::sort(plain, plain + 3);
    std::list<int> chain(plain, plain + 3);
    thrust::device_vector<double> widened(chain.begin(), chain.end());
    printf("%.1f %d\n", double(widened[2]), thrust::reduce(widened.begin(), widened.end(), 0));
    printf("%d\n",
           thrust::transform_reduce(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(500),
                                    InCircle(), 0, thrust::plus<int>()));
    thrust::normal_distribution<float> bell(5, 2);
    for (int i = 0; i < 4; i++) printf("%.3f ", bell(engine));

    thrust::device_vector<thrust::complex<float>> z(3, thrust::complex<float>(1, 2));
    thrust::transform(z.begin(), z.end(), z.begin(),
                      [] __device__(thrust::complex<float> c) { return c * c / thrust::conj(c) + 1.0f; });
    thrust::complex<float> total = thrust::reduce(z.begin(), z.end());
    printf("%.3f %.3f\n", total.real(), total.imag());
}
