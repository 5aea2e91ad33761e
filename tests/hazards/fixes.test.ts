import { describe, expect, test } from 'vitest';
import { run } from '../support/run';
import { applied, hazardsOf, sourceOf } from './support';

function repair(source) {
  const [{ fix }] = hazardsOf(source);
  expect(fix).toBeDefined();
  const text = applied(source, fix);
  const report = run(text);
  expect(report).toMatchObject({ status: 'ok', hazards: [] });
  return { text, stdout: report.stdout };
}

const program = (body, blocks = 1) => `#include <cstdio>
__global__ void k(int *a, int n) {
  __shared__ int s[64];
  int t = threadIdx.x, rounds = n / 32;
${body}
}
int main() {
  int *a;
  cudaMallocManaged(&a, 64 * sizeof(int));
  for (int i = 0; i < 64; i++) a[i] = i + 1;
  k<<<${blocks}, 64>>>(a, 64);
  cudaDeviceSynchronize();
  printf("%d", a[0]);
  cudaFree(a);
}
`;

describe('a recorded case, repaired, runs clean and prints the right answer', () => {
  test.each([
    ['scan-in-place-with-one-barrier', '64 128\n'],
    ['shared-bins-merged-before-barrier', '32 32\n'],
    ['tiled-matmul-missing-first-barrier', expect.stringMatching(/^\d+ \d+\n$/)],
    ['block-totals-added-without-atomic', 'total = 130816\n'],
    ['managed-result-read-before-sync', '998.0\n'],
    ['pinned-result-read-before-sync', 'last = 765\n'],
    ['pinned-memory-given-to-free', '63\n'],
    ['leak-of-pinned-buffer', '254.0\n'],
    ['local-sum-never-set', '15.0 123.0\n'],
  ])('%s', (name, stdout) => {
    expect(repair(sourceOf(name)).stdout).toEqual(stdout);
  });
});

describe('barriers', () => {
  test('one goes on a line of its own between the statements', () => {
    const { text, stdout } = repair(program('  s[t] = a[t];\n  a[t] = s[63 - t];'));
    expect(text).toContain('  s[t] = a[t];\n  __syncthreads();\n  a[t] = s[63 - t];');
    expect(stdout).toBe('64');
  });

  test('a race round a loop gets one at the end of the body', () => {
    const body = `  for (int r = 0; r < rounds; r++) {
    s[t] = a[t];
    __syncthreads();
    a[t] = s[63 - t] + 1; // reversed
  }`;
    const { text, stdout } = repair(program(body));
    expect(text).toContain('// reversed\n    __syncthreads();\n  }');
    expect(stdout).toBe('3');
  });

  test('a tree reduction gets one outside its guard', () => {
    const body = `  s[t] = a[t];
  __syncthreads();
  for (int h = 32; h > 0; h /= 2) {
    if (t < h) {
      s[t] += s[t + h];
    }
  }
  if (t == 0) a[0] = s[0];`;
    expect(repair(program(body)).stdout).toBe('2080');
  });

  test('a loop keeps its pragma', () => {
    const body = '  s[t] = 1;\n  #pragma unroll\n  for (int i = 0; i < 64; i++) a[t] += s[i];';
    expect(repair(program(body)).text).toContain('__syncthreads();\n  #pragma unroll\n  for');
  });

  test.each([
    ['under a guard that splits the block', '  if (t < 40) {\n    s[t] = 1;\n    a[t] = s[39 - t];\n  }'],
    [
      'in a loop of uneven length',
      '  for (int i = t; i < 100; i += 64) {\n    s[t] = i;\n    a[t] = s[63 - t];\n  }',
    ],
    ['after some threads return', '  if (t > 39) return;\n  s[t] = 1;\n  a[t] = s[39 - t];'],
    ['for a race within one statement', '  s[t] = 1;\n  __syncthreads();\n  s[t] += s[63 - t];'],
  ])('none is offered %s', (_, body) => {
    expect(hazardsOf(program(body))).toMatchObject([{ kind: 'shared-race', fix: undefined }]);
  });
});

describe('atomics', () => {
  test.each([
    ['a[0] += 2;', 'atomicAdd(&a[0], 2);', '129'],
    ['a[t % 2]++;', 'atomicAdd(&a[t % 2], 1);', '33'],
    ['*a += t;', 'atomicAdd(a, t);', '2017'],
    ['(*a)++;', 'atomicAdd(a, 1);', '65'],
  ])('%s', (statement, atomic, stdout) => {
    expect(repair(program(statement))).toEqual({ text: program(atomic), stdout });
  });

  test('none hides an index that forgets its block', () => {
    expect(hazardsOf(program('a[t] += 1;', 2))).toMatchObject([{ kind: 'global-race', fix: undefined }]);
  });
});

test('`delete` on an array becomes `delete[]`', () => {
  expect(repair('int main() { int *p = new int[4]; delete p; }').text).toContain('delete[] p;');
});

test('a product is not started at zero', () => {
  const source = 'int main() { int p; for (int i = 1; i < 4; i++) p *= i; return p > 3; }';
  expect(hazardsOf(source)[0]).toMatchObject({ kind: 'uninitialized-read', fix: undefined });
});

test.each([
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['tabs', (text) => text.replaceAll('  ', '\t')],
  ['brackets in comments and strings', (text) => text.replace('int t', '/* } é😀 */ "{"; int t')],
])('a file with %s is repaired like a plain one', (_, save) => {
  expect(repair(save(program('  s[t] = a[t];\n  a[t] = s[63 - t];'))).stdout).toBe('64');
  expect(repair(save(program('  a[0] += t;'))).stdout).toBe('2017');
});
