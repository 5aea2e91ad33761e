// One all-pairs step for 8,192 bodies, with vectors as small structs.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifndef __CUDACC__
#define __device__
float rsqrtf(float x) { return 1 / sqrtf(x); }
#endif

const int N = 8192;

struct Vector { float x, y, z; };
struct Body { Vector at; float mass; };

__device__ Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
__device__ Vector operator*(Vector a, float s) { return {a.x * s, a.y * s, a.z * s}; }

__device__ Vector pull(const Body *bodies, int i) {
  Vector own = bodies[i].at, sum = {0, 0, 0};
  for (int j = 0; j < N; j++) {
    Vector d = bodies[j].at - own;
    float inverse = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
    sum = sum + d * (bodies[j].mass * inverse * inverse * inverse);
  }
  return sum;
}

#ifdef __CUDACC__
__global__ void step(const Body *bodies, Vector *forces) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  forces[i] = pull(bodies, i);
}

void compute(const Body *bodies, Vector *forces) {
  Body *in;
  Vector *out;
  cudaMalloc(&in, N * sizeof(Body));
  cudaMalloc(&out, N * sizeof(Vector));
  cudaMemcpy(in, bodies, N * sizeof(Body), cudaMemcpyHostToDevice);
  step<<<N / 128, 128>>>(in, out);
  cudaMemcpy(forces, out, N * sizeof(Vector), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
}
#else
void compute(const Body *bodies, Vector *forces) {
  for (int i = 0; i < N; i++) forces[i] = pull(bodies, i);
}
#endif

int main() {
  std::vector<Body> bodies(N);
  for (Body &body : bodies) body = {{rand() % 1000 / 100.0f, rand() % 1000 / 100.0f, rand() % 1000 / 100.0f}, 1};
  std::vector<Vector> forces(N);
  compute(bodies.data(), forces.data());
  double total = 0;
  for (const Vector &force : forces) total += fabs(force.x) + fabs(force.y) + fabs(force.z);
  printf("mean pull %.1f\n", total / N);
}
