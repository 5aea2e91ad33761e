import { expect, test } from 'vitest';
import { run } from '../support/run';

/** Runs `body` as a kernel over `int *out`, which holds 64 zeros, and gives what it holds afterwards. */
function launch(body, shape = '1, 32', options = {}, helpers = '') {
  const report = run(
    `#include <cstdio>
    ${helpers}
    __global__ void kernel(int *out) { int t = threadIdx.x; ${body} }
    int main() {
      int *d, h[64];
      cudaMalloc(&d, sizeof h);
      cudaMemset(d, 0, sizeof h);
      kernel<<<${shape}>>>(d);
      cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
      for (int value : h) printf("%d ", value);
      cudaFree(d);
    }`,
    { maxInstructions: 20e6, ...options },
  );
  expect(report.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return {
    ...report,
    out: report.stdout.trim().split(' ').map(Number),
    kinds: report.hazards.map(({ kind }) => kind),
  };
}

const lanes = (valueOf) => Array.from({ length: 32 }, (_, lane) => valueOf(lane));

test.each([
  ['an if', 'if (t % 3) out[32 + t] = 1; else out[32 + t] = 2;'],
  [
    'a loop of uneven length',
    'for (int i = 0; i < t; i++) { if (i == 20) break; if (i & 1) continue; out[32 + t]++; }',
  ],
  ['a switch', 'switch (t % 4) { case 0: out[32 + t]++; case 1: out[32 + t]++; break; default: break; }'],
  ['recursion of uneven depth', 'out[32 + t] = depth(t);'],
  ['calls through different pointers', 'int (*f)(int) = t & 1 ? depth : same; out[32 + t] = f(t);'],
])('a warp reconverges after %s', (_name, divergent) => {
  const helpers =
    '__device__ int depth(int n) { if (n == 0) return 0; return 1 + depth(n - 1); } __device__ int same(int n) { return n; }';
  const { out, kinds } = launch(`${divergent} out[t] = __activemask();`, '1, 32', {}, helpers);
  expect(out.slice(0, 32)).toEqual(lanes(() => -1));
  expect(kinds).toEqual([]);
});

test('each side of a branch runs under its own mask', () => {
  const { out, launches } = launch('if (t < 8) out[t] = __activemask(); else out[t] = ~__activemask();');
  expect(out.slice(0, 32)).toEqual(lanes(() => 0xff));
  expect(launches[0].counters.divergentBranches).toBe(1);
});

test.each([0, 1, 2])('a lock taken by every lane of several warps makes progress, with seed %i', (seed) => {
  const body =
    'while (atomicCAS(out, 0, 1)) {} __threadfence(); out[1]++; __threadfence(); atomicExch(out, 0);';
  const { out, kinds } = launch(body, '2, 48', { seed });
  expect(out[1]).toBe(96);
  expect(kinds).toEqual([]);
});

test('a hand-made grid barrier works only while every block is resident', () => {
  const body = 'if (t == 0) { atomicAdd(out, 1); while (atomicAdd(out, 0) < gridDim.x) {} }';
  expect(launch(body, '8, 32', { gpu: 'toy' })).toMatchObject({ status: 'ok', kinds: [] });
  expect(launch(body, '9, 32', { gpu: 'toy' })).toMatchObject({ status: 'deadlock', kinds: ['deadlock'] });
  expect(launch(body, '9, 32').status).toBe('ok');
});

test('a wait that counts its rounds still lets the other lanes run', () => {
  const body =
    'if (t == 0) { long rounds = 0; while (!atomicAdd(out, 0)) rounds++; out[1] = rounds > 0; } else if (t == 1) atomicExch(out, 1);';
  expect(launch(body).out.slice(0, 2)).toEqual([1, 1]);
});

test('the seed changes the order of warps, and one seed always gives one order', () => {
  const order = (seed) =>
    launch('if (t % 32 == 0) out[atomicAdd(out + 63, 1)] = 4 * blockIdx.x + t / 32;', '4, 128', { seed }).out;
  expect(order(5)).toEqual(order(5));
  expect(order(5)).not.toEqual(order(6));
  expect(order(0).slice(0, 16)).toEqual([...Array(16).keys()]);
});

test.each([
  ['global-race', 'out[0] = t;', '1, 32'],
  ['global-race', 'out[0]++;', '2, 1'],
  ['global-race', 'out[blockIdx.x] = 1; __syncthreads(); out[2 + blockIdx.x] = out[1 - blockIdx.x];', '2, 1'],
  [
    'global-race',
    'if (blockIdx.x) { while (!atomicAdd(out, 0)) {} out[2] = out[1]; } else { out[1] = 7; atomicExch(out, 1); }',
    '2, 1',
  ],
  ['shared-race', '__shared__ int s[64]; s[t] = t; __syncwarp(); out[t] = s[63 - t];', '1, 64'],
  [
    'shared-race',
    '__shared__ int s[32]; s[t] = t; __syncwarp(t < 16 ? 0xffff : 0xffff0000); out[t] = s[31 - t];',
    '1, 32',
  ],
])('%s in `%s`', (kind, body, shape) => {
  for (const seed of [0, 1, 2]) expect(launch(body, shape, { seed }).kinds).toEqual([kind]);
});

test.each([
  ['different bytes of one word', '((char *)out)[t] = t;', '1, 32'],
  ['one value into one flag', 'out[0] = 1;', '4, 64'],
  ['one value into one struct', '__shared__ int3 s; s = make_int3(1, 2, 3);', '1, 64'],
  [
    'a warp that only keeps a barrier company',
    'int n = t ? 0 : 2000; while (__syncthreads_count(n > 0)) if (n > 0) n--;',
    '1, 64',
  ],
  [
    'lanes ordered by a partial mask',
    '__shared__ int s[32]; s[t] = t; __syncwarp(t < 16 ? 0xffff : 0xffff0000); out[t] = s[t ^ 15];',
    '1, 32',
  ],
  [
    'a compare-and-swap loop',
    'int old = *out, seen; do { seen = old; old = atomicCAS(out, seen, seen + 2); } while (old != seen);',
    '2, 32',
  ],
  [
    'a fenced flag',
    'if (blockIdx.x) { while (!atomicAdd(out, 0)) {} out[2] = out[1]; } else { out[1] = 7; __threadfence(); atomicExch(out, 1); }',
    '2, 1',
  ],
  [
    'a flag set for a half warp',
    'if (blockIdx.x) { while (!atomicAdd(out, 0)) {} out[32 + t] = out[9]; } else if (t < 16) { out[1 + t] = t; __syncwarp(0xffff); if (t == 0) { __threadfence(); atomicExch(out, 1); } }',
    '2, 32',
  ],
  [
    'shared memory reused by later blocks',
    '__shared__ int s[32]; s[t] = blockIdx.x; __syncthreads(); atomicAdd(out, s[31 - t]);',
    '300, 32',
  ],
  [
    'heap memory reused by other threads',
    'int *p = (int *)malloc(16); *p = t; atomicAdd(out, *p); free(p);',
    '300, 32',
  ],
  [
    'a shuffle from a missing lane, never used',
    'int v = __shfl_down_sync(0xffffffff, t, 4); if (t + 4 < 20) out[t] = v + 1;',
    '1, 20',
  ],
])('no hazard in %s', (_name, body, shape) => {
  for (const seed of [0, 1, 2]) expect(launch(body, shape, { seed }).hazards).toEqual([]);
});

test('an index that wraps round stays with its own allocation', () => {
  const { hazards } = launch('out[threadIdx.x - 1] = t;');
  expect(hazards).toMatchObject([
    {
      kind: 'out-of-bounds',
      line: 3,
      message: expect.stringContaining('Thread 0 of block 0 writes far outside `d`'),
    },
  ]);
});

test('one value stored into one flag gets a hint, until a thread also reads it', () => {
  expect(launch('out[0] = 1;')).toMatchObject({ kinds: [], hints: [{ code: 'same-value-store', line: 3 }] });
  expect(launch('out[0] = 1; out[1 + t] = out[0];', '1, 33')).toMatchObject({
    kinds: ['global-race'],
    hints: [],
  });
});

test('a kernel that waits a billion cycles on its clock ends, and lasts that long', () => {
  const { status, launches } = launch(
    'long long start = clock64(); while (clock64() - start < 1000000000) {}',
  );
  expect(status).toBe('ok');
  expect(launches[0].durationNs / (1e9 / 1.98)).toBeCloseTo(1, 1);
});

test('the clock advances over straight-line work', () => {
  const { out } = launch(
    'long long start = clock64(); out[1 + t] = t * t + 3; long long again = clock64(); out[33] = clock64() - again > 0 && again > start;',
    '1, 1',
  );
  expect(out[33]).toBe(1);
});

test.each([
  ['lane 0, which it never reaches', 'if (t == 0) out[0] = v;', []],
  ['a lane that it does reach', 'if (t == 5) out[0] = v;', ['bad-warp-mask']],
])('rubbish in a shuffle tree over eight lanes, when the program keeps %s', (_, keep, kinds) => {
  const tree = 'int v = t; for (int d = 4; d > 0; d /= 2) v += __shfl_down_sync(0xff, v, d);';
  const result = launch(`if (t < 8) { ${tree} ${keep} }`);
  expect(result.kinds).toEqual(kinds);
  if (kinds.length === 0) expect(result.out[0]).toBe(28);
});
