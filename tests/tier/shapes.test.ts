// What homework does must stay in compiled code, and give the interpreter's run.
import { describe, expect, test } from 'vitest';
import { Session } from '../../src/engine';
import { compileSource, finish, start } from '../support/run';
import { fingerprint, threadsOf } from './compare';

function program(declarations, main, allocate = 'cudaMalloc') {
  return `#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>
const int N = 2048;
${declarations}
int main() {
  std::vector<float> values(N);
  for (float &value : values) value = rand() % 100;
  float *in, *out;
  ${allocate}(&in, N * sizeof(float));
  ${allocate}(&out, N * sizeof(float));
  cudaMemcpy(in, values.data(), N * sizeof(float), cudaMemcpyDefault);
  cudaMemset(out, 0, N * sizeof(float));
  ${main}
  cudaMemcpy(values.data(), out, N * sizeof(float), cudaMemcpyDefault);
  double sum = 0;
  for (size_t i = 0; i < values.size(); i++) sum += values[i] * (i % 7);
  printf("%a\\n", sum);
  cudaFree(in);
  cudaFree(out);
}`;
}

const kernel = (body) =>
  `__global__ void k(const float *in, float *out) {\n int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n ${body}\n}`;
const LAUNCH = 'k<<<N / 64, 64>>>(in, out);';

const TREE_SUM = kernel(`__shared__ float s[64];
  s[t] = in[i];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) s[t] += s[t + half];
    __syncthreads();
  }
  if (t == 0) atomicAdd(out, s[0]);`);

const SHAPES = {
  'a tree sum through shared memory': program(TREE_SUM, LAUNCH),
  shuffles: program(
    kernel('float x = in[i]; for (int d = 16; d > 0; d /= 2) x += __shfl_down_sync(~0u, x, d); out[i] = x;'),
    LAUNCH,
  ),
  'ragged loops over 64-bit integers': program(
    kernel(
      'long long v = i + 1; int n = 0; for (; v != 1 && n < 9; n++) v = v % 2 ? 3 * v + 1 : v / 2; out[i] = n + v;',
    ),
    LAUNCH,
  ),
  'doubles and maths calls': program(
    kernel('double x = in[i]; out[i] = x * exp(-x / 50) + rsqrtf(x + 1) + sqrt(x);'),
    LAUNCH,
  ),
  'a local array': program(
    kernel(
      'float sums[4] = {}; for (int j = 0; j < 8; j++) sums[(j + t) % 4] += in[(i + j) % N]; for (float x : sums) out[i] += x * t;',
    ),
    LAUNCH,
  ),
  'small structs through calls': program(
    `struct V { float x, y; };
     __device__ V operator+(V a, const V &b) { return {a.x + b.x, a.y + b.y}; }
     ${kernel('V v = {0, 1}; for (int j = 0; j < 4; j++) v = v + ((const V *)in)[(i + j) / 4]; out[i] = v.x - v.y;')}`,
    LAUNCH,
  ),
  'a struct with padding passed by value': program(
    `struct Matrix { int width; float *cells; };
     __device__ float at(const Matrix m, int row, int column) { return m.cells[row * m.width + column]; }
     __global__ void k(Matrix m, float *out) { out[blockIdx.x * 64 + threadIdx.x] = at(m, threadIdx.x, blockIdx.x); }`,
    'Matrix m; m.width = 32; m.cells = in; k<<<32, 64>>>(m, out);',
  ),
  'scattered atomics in a loop': program(
    kernel('for (int j = 0; j < 4; j++) if (atomicAdd(&out[(int)in[(i * 7 + j) % N]], 1) > 3) t++;'),
    LAUNCH,
  ),
  'a flag that many threads set': program(
    kernel('for (int j = 0; j < 8; j++) if (in[(i + j) % N] > 9) out[0] = 1;'),
    LAUNCH,
  ),
  'managed memory on both sides': program(
    kernel('out[i] = in[N - 1 - i];'),
    `${LAUNCH} cudaDeviceSynchronize(); for (int j = 0; j < N; j++) out[j] += in[j];`,
    'cudaMallocManaged',
  ),
  'two streams': program(
    kernel('out[i] = 2 * in[i];'),
    `cudaStream_t s[2];
     for (int j = 0; j < 2; j++) { cudaStreamCreate(&s[j]); k<<<N / 128, 64, 0, s[j]>>>(in + j * N / 2, out + j * N / 2); }`,
  ),
};

describe.each(Object.entries(SHAPES))('%s', (_, source) => {
  test('runs compiled, to the same end', () => {
    const { module } = compileSource(source);
    const [interpreted, compiled] = ['never', 'always'].map(
      (tier) => new Session(module, { tier, interleavedTurns: 0, rewindable: false }),
    );
    const result = fingerprint(compiled);
    expect(result).toEqual(fingerprint(interpreted));
    expect(result.findings).toEqual([]);
    const { tier, state } = compiled.system.machine;
    const hostShare = state.threads[0].instructions;
    expect(state.instructions - tier.instructions).toBeLessThan(
      0.1 * Math.min(hostShare, state.instructions - hostShare) + 600,
    );
    for (const session of [interpreted, compiled]) session.release();
  });
});

test('a long warp is handed over and back at the end of each turn', () => {
  const source = program(
    kernel('float x = 0; for (int j = i; j < 2500000; j += 64) x += in[j % N]; out[i] = x;'),
    'k<<<1, 64>>>(in, out);',
  );
  const [interpreted, compiled] = ['never', 'hot'].map((tier) => start(source, { tier, rewindable: false }));
  expect(fingerprint(compiled)).toEqual(fingerprint(interpreted));
  expect(compiled.system.machine.tier.instructions).toBeGreaterThan(400_000);
});

test('seeking into a compiled run shows what the interpreter shows', () => {
  const [interpreted, compiled] = ['never', 'always'].map((tier) =>
    finish(start(program(TREE_SUM, LAUNCH), { tier, interleavedTurns: 0 })),
  );
  const { steps } = interpreted.progress();
  expect(compiled.progress().steps).toBe(steps);
  for (const share of [0.9, 0.2, 0.55, 0.5, 0.45]) {
    const step = Math.floor(share * steps);
    expect(compiled.seek(step).machine.map(({ kind, mask }) => [kind, mask])).toEqual(
      interpreted.seek(step).machine.map(({ kind, mask }) => [kind, mask]),
    );
    expect(threadsOf(compiled)).toEqual(threadsOf(interpreted));
  }
});

test.each(['*a = (int *)calloc(n, 4)', 'a[20000] = {}'])(
  'a large host array is checked again once part of it is unwritten: %s',
  (array) => {
    const source = `#include <cstdlib>
    #include <cstring>
    int main() {
      int n = 20000, sum = 0, ${array}, *unset = (int *)malloc(4);
      for (int round = 0; round < 3; round++) {
        for (int i = 0; i < n; i++) sum += a[i];
        if (round == 1) memcpy(a + 15000, unset, 4);
      }
      exit(sum);
    }`;
    const [interpreted, compiled] = ['never', 'hot'].map((tier) =>
      fingerprint(start(source, { tier, rewindable: false })),
    );
    expect(compiled).toEqual(interpreted);
    expect(compiled.findings.map(({ kind }) => kind)).toEqual(['uninitialized-read']);
  },
);
