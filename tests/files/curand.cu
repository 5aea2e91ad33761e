// curand.txt is what cuRAND 10.4 printed on a CPU: with -DON_CPU, g++ runs its device functions and its host generator.
#ifdef ON_CPU
#define QUALIFIERS static inline
#define KERNEL
#include <cuda_runtime.h>
#else
#define KERNEL __global__
#endif
#include <cstdio>
#include <curand_kernel.h>

template <class State> KERNEL void draw(unsigned long long subsequence, unsigned long long offset) {
  State state;
  curand_init(0x123456789ull, subsequence, offset, &state);
  printf("%u", curand(&state));
  printf(" %.6f", curand_uniform(&state));
  printf(" %.15f", curand_uniform_double(&state));
  for (int i = 0; i < 3; i++) printf(" %.4f", curand_normal(&state));
  for (int i = 0; i < 3; i++) printf(" %.10f", curand_normal_double(&state));
  printf(" %.3f", curand_log_normal(&state, 0.5f, 1));
  printf(" %.3f", curand_log_normal(&state, 0, 2));
  printf(" %.9f", curand_log_normal_double(&state, 0, 2));
  if constexpr (sizeof state == 64) printf(" %u", curand4(&state).w), printf(" %.6f", curand_uniform4(&state).y), printf(" %.4f", curand_normal4(&state).z);
  skipahead(1001, &state);
  skipahead_sequence(3, &state);
  printf(" %u %d\n", curand(&state), (int)sizeof state);
}

int main() {
  const int n = 5000;
  curandGenerator_t generator;
  double *doubles;
#ifdef ON_CPU
  for (unsigned long long at : {0ull, 77ull, 1ull << 40}) draw<curandState>(at, at + at / 7), draw<curandStatePhilox4_32_10_t>(at, at + at / 9);
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  doubles = new double[n];
#define cudaDeviceSynchronize()
#define cudaFree delete[]
#else
  for (unsigned long long at : {0ull, 77ull, 1ull << 40}) {
    draw<curandState><<<1, 1>>>(at, at + at / 7);
    draw<curandStatePhilox4_32_10_t><<<1, 1>>>(at, at + at / 9);
  }
  cudaDeviceSynchronize();
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  cudaMallocManaged(&doubles, n * sizeof(double));
#endif
  float *floats = (float *)doubles;
#define SHOW(call, values, format)                                                           \
  do {                                                                                       \
    int status = call;                                                                       \
    cudaDeviceSynchronize();                                                                 \
    printf("%d " format " " format " " format "\n", status, values[0], values[1], values[n - 1]); \
  } while (0)
  SHOW(curandGenerateUniform(generator, floats, n), floats, "%.6f");
  curandSetPseudoRandomGeneratorSeed(generator, 1234);
  SHOW(curandGenerateUniform(generator, floats, n), floats, "%.6f");
  SHOW(curandGenerate(generator, (unsigned *)floats, n), ((unsigned *)floats), "%u");
  SHOW(curandGenerateNormal(generator, floats, n, 1, 2), floats, "%.4f");
  SHOW(curandGenerateNormal(generator, floats, n, 1, 2), floats, "%.4f");
  SHOW(curandGenerateNormal(generator, floats, 3, 1, 2), floats, "%.4f");
  SHOW(curandGenerateUniformDouble(generator, doubles, n), doubles, "%.15f");
  SHOW(curandGenerateNormalDouble(generator, doubles, n, 0, 1), doubles, "%.10f");
  SHOW(curandGenerateLogNormal(generator, floats, n, 0, 1), floats, "%.3f");
  curandSetGeneratorOffset(generator, 10001);
  SHOW(curandGenerateUniform(generator, floats, n), floats, "%.6f");
  curandSetGeneratorOffset(generator, 10002);
  SHOW(curandGenerateNormal(generator, floats, n, 0, 1), floats, "%.4f");
  curandSetGeneratorOffset(generator, 10002);
  SHOW(curandGenerateUniformDouble(generator, doubles, n), doubles, "%.15f");
  curandSetPseudoRandomGeneratorSeed(generator, 5);
  SHOW(curandGenerateNormalDouble(generator, doubles, n, 0, 1), doubles, "%.10f");
  curandDestroyGenerator(generator);
  cudaFree(doubles);
}
