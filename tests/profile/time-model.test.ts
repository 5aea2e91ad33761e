// What the recorded speed cases do not show: the model's behaviour on other shapes of code.
import { expect, test } from 'vitest';
import { PROFILES } from '../../src/machine/profiles';
import { binaryCost, nativeCost } from '../../src/runtime/cuda/timing/instruction-costs';
import measured from '../runtime/h100/unit-costs.json';
import { runWith } from './support';

const { speeds } = PROFILES.h100;

function cycles(kernels, launch = 'k<<<1, 32>>>(a, b, 1000);', options = {}) {
  const [{ parts }] = runWith(kernels, launch, { n: 1 << 16, ...options }).profile.kernels;
  return parts.find(({ part }) => part === 'latency').ns * speeds.cyclesPerNs;
}

const kernel = (body) => `__global__ void k(float *a, float *b, int n) { int t = threadIdx.x; ${body} }`;

test('maths functions and divisions cost what they did on the card', () => {
  const costs = Object.keys(measured.cycles)
    .filter((name) => /^[a-z]+2?f?$/.test(name) && !/^(sqrt|rounds)/.test(name))
    .map((name) => [name, nativeCost(name, name.endsWith('f') && name !== 'erf' ? 'f32' : 'f64')]);
  for (const [name, type] of [
    ['int /', 'i32'],
    ['long /', 'i64'],
    ['float /', 'f32'],
    ['double /', 'f64'],
  ])
    costs.push([name, binaryCost('div', type, 'varying')]);
  expect(costs).toHaveLength(26);
  for (const [name, { issue, latency, doubles, special }] of costs) {
    const near = (modelled, real) =>
      expect(Math.abs(Math.log(modelled / real)), name).toBeLessThan(Math.log(1.4));
    near(Math.max(issue, 8 * special), measured.cycles[name].issue);
    near(latency + doubles * speeds.latencyCycles.double, measured.cycles[name].latency);
  }
});

test('a sum of integers waits for its loads, like a sum of floats', () => {
  const sum = (type) =>
    cycles(
      kernel(`${type} s = 0; for (int i = t; i < 32 * n; i += blockDim.x) s += ((${type} *)a)[i]; b[t] = s;`),
    );
  expect(sum('int') / sum('float')).toBeCloseTo(1, 1);
  expect(sum('int') / 1000).toBeGreaterThan(speeds.latencyCycles.dram);
});

test('a helper, a struct and a lambda cost nothing', () => {
  const plain = cycles(kernel('float x = a[t]; for (int i = 0; i < n; i++) x = x * x + 1; b[t] = x;'));
  const dressed = cycles(`struct Box { float x; __device__ void step() { x = x * x + 1; } };
    ${kernel('Box box{a[t]}; auto go = [&] { box.step(); }; for (int i = 0; i < n; i++) go(); b[t] = box.x;')}`);
  expect(dressed / plain).toBeCloseTo(1, 1);
});

test('a matrix passed as a struct is read like a bare pointer', () => {
  const time = (kernels, launch) => runWith(kernels, launch, { n: 1 << 16 }).profile.kernels[0].durationNs;
  const bare = time(
    kernel('float s = 0; for (int i = 0; i < n; i++) s += a[t * n + i]; b[t] = s;'),
    'k<<<1, 64>>>(a, b, 256);',
  );
  const boxed = time(
    `struct Matrix { float *cells; int width; };
    __device__ float at(Matrix m, int row, int column) { return m.cells[row * m.width + column]; }
    __global__ void k(Matrix m, float *b) { int t = threadIdx.x, n = m.width; float s = 0; for (int i = 0; i < n; i++) s += at(m, t, i); b[t] = s; }`,
    'k<<<1, 64>>>(Matrix{a, 256}, b);',
  );
  expect(boxed / bare).toBeCloseTo(1, 1);
});

test('recursion and calls through pointers take time in proportion', () => {
  const recursive = (depth) =>
    cycles(
      `__device__ float f(float x, int n) { return n < 2 ? x : f(x, n - 1) * f(x + 1, n - 2); } ${kernel('b[t] = f(t, n);')}`,
      `k<<<1, 32>>>(a, b, ${depth});`,
    );
  expect(recursive(12) / recursive(9)).toBeGreaterThan(3);
  const indirect = (count) =>
    cycles(
      `__device__ float g(float x) { return sinf(x); } __device__ float (*p)(float) = g; ${kernel('float x = t; while (n--) x = p(x); b[t] = x;')}`,
      `k<<<1, 32>>>(a, b, ${count});`,
    );
  expect((indirect(200) - indirect(100)) / 100).toBeGreaterThan(measured.cycles.sinf.latency);
});

test('one block more than the GPU holds takes a second wave', () => {
  const source = kernel(
    'float x = t; for (int i = 0; i < n; i++) x = x * x + 1; b[blockIdx.x * 32 + t] = x;',
  );
  const [full, over, twice] = [8, 9, 16].map((blocks) =>
    cycles(source, `k<<<${blocks}, 32>>>(a, b, 1000);`, { gpu: 'toy' }),
  );
  expect(over).toBeCloseTo(twice);
  expect(over / full).toBeGreaterThan(1.9);
});

test('a loop that is told not to unroll pays for every round', () => {
  const sum = (pragma) =>
    cycles(kernel(`float s = 0;\n${pragma}\nfor (int i = 0; i < n; i++) s = s * s + 1; b[t] = s;`));
  expect(sum('#pragma unroll 1') / sum('')).toBeGreaterThan(4);
  expect(sum('#pragma unroll 4')).toBeLessThan(sum('#pragma unroll 2'));
});

test('only atomics that the compiler can combine are made once for a warp', () => {
  const queueing = (body) => {
    const [{ parts }] = runWith(kernel(body), 'k<<<8, 256>>>(a, b, 1);', { n: 256 }).profile.kernels;
    return parts.find(({ part }) => part === 'atomics').ns;
  };
  const folded = queueing('atomicAdd((int *)a, t);');
  expect(queueing('atomicAdd((unsigned long long *)a, 1ull);') / folded).toBeCloseTo(1);
  expect(queueing('atomicAdd((unsigned long long *)a, t);') / folded).toBeCloseTo(32, 0);
  expect(queueing('atomicAdd((int *)a + t % n, t);') / folded).toBeCloseTo(32, 0);
});
