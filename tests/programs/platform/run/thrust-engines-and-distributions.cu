// Thrust's random engines and distributions give the same sequences on both sides.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/random.h>
#include <thrust/transform.h>

template <class Engine> struct Roll {
  __host__ __device__ int operator()(int index) const {
    Engine engine(42);
    engine.discard(index * 3);
    return thrust::uniform_int_distribution<int>(-5, 100)(engine);
  }
};

template <class Engine> void show(const char *name) {
  Engine engine;
  unsigned long long first = engine();
  engine.discard(50);
  printf("%s: %llu %llu in [%llu, %llu]\n", name, first, (unsigned long long)engine(), (unsigned long long)Engine::min,
         (unsigned long long)Engine::max);
  thrust::uniform_real_distribution<float> uniform(2, 5);
  thrust::normal_distribution<double> normal(10, 2);
  for (int i = 0; i < 3; i++) printf(" %.4f", uniform(engine));
  for (int i = 0; i < 3; i++) printf(" %.4f", normal(engine));
  thrust::device_vector<int> rolls(6);
  thrust::transform(thrust::make_counting_iterator(0), thrust::make_counting_iterator(6), rolls.begin(), Roll<Engine>());
  for (int roll : thrust::host_vector<int>(rolls)) printf(" %d", roll);
  printf(" (host %d)\n", Roll<Engine>()(5));
}

int main() {
  show<thrust::default_random_engine>("default");
  show<thrust::minstd_rand0>("minstd_rand0");
  show<thrust::taus88>("taus88");
  show<thrust::ranlux24>("ranlux24");
  show<thrust::ranlux48>("ranlux48");
}
