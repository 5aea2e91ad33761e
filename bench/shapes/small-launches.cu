// 20,000 launches of a heat step on a rod of 1,024 doubles.
#include <cstdio>
#include <utility>
#include <vector>

const int N = 1024, STEPS = 20000;

#ifdef __CUDACC__
__global__ void diffuse(const double *in, double *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < N - 1) out[i] = in[i] + 0.25 * (in[i - 1] - 2 * in[i] + in[i + 1]);
}

void compute(std::vector<double> &rod) {
  double *in, *out;
  cudaMalloc(&in, N * sizeof(double));
  cudaMalloc(&out, N * sizeof(double));
  cudaMemcpy(in, rod.data(), N * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpy(out, in, N * sizeof(double), cudaMemcpyDeviceToDevice);
  for (int step = 0; step < STEPS; step++, std::swap(in, out)) diffuse<<<N / 256, 256>>>(in, out);
  cudaMemcpy(rod.data(), in, N * sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
}
#else
void compute(std::vector<double> &in) {
  std::vector<double> out = in;
  for (int step = 0; step < STEPS; step++, std::swap(in, out))
    for (int i = 1; i < N - 1; i++) out[i] = in[i] + 0.25 * (in[i - 1] - 2 * in[i] + in[i + 1]);
}
#endif

int main() {
  std::vector<double> rod(N, 20.0);
  rod[0] = 100;
  compute(rod);
  printf("%.4f at a tenth of the way\n", rod[N / 10]);
}
