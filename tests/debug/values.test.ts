import { expect, test } from 'vitest';
import { suggestShrink } from '../../src/engine/shrink';
import { compileSource } from '../support/run';
import { debug } from './support';

// The program prints each of these as it works them out, and the watch must agree.
const SUMS = [
  'n / 2 + n % 3 * -7',
  '-n / 2',
  'u - 8',
  'u - 8 > 0',
  'n - 8 < u',
  '(char)(n * 40)',
  'big * 3 >> 2',
  '1u << 31 >> 3',
  '~n ^ 0x55 | 1',
  'f * 3 + 0.1f',
  'f / 3.0',
  '(int)(f * -10)',
  '(n > 3 ? 1 : 2.0) / 2',
  'IDX(2, 1) + WIDTH',
  'grid[1][2] + *grid[1]',
  'p->y + points[0].x',
  '&points[1] - points',
  'flags.level',
  'ref + limit',
  'colour == GREEN',
  'sizeof(points) / sizeof points[0] + sizeof(long)',
  "name[1] + 'a'",
  'v[2] + v.size()',
  'ages[3]',
  '*owned',
  'n > 100 && 1 / (n - 7)',
];

const SOURCE = `#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#define WIDTH (2 + 2)
#define IDX(r, c) ((r) * WIDTH + (c))
enum Colour { RED, GREEN };
struct Point { int x; float y; };
struct Flags { unsigned on : 1; int level : 4; };
int limit = 9;
__global__ void scale(float *a, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  a[i] *= i;
  __syncwarp(0xfffff);
}
int main() {
  int n = 7, unset, grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, &ref = grid[0][1];
  unsigned u = 7; long big = 1L << 40; float f = 0.7f; Colour colour = GREEN;
  Point points[2] = {{1, 1.5f}, {2, 2.5f}}, *p = points + 1, *none = nullptr;
  Flags flags = {1, -3}; char name[8] = "ada"; __half half = __float2half(-1.5f);
  std::vector<int> v = {10, 20, 30, 40, 50}; std::string text = "a string too long to be kept inline";
  std::map<int, double> ages = {{3, 0.5}, {1, 2}, {2, 8}}; std::set<char> letters = {'b', 'a'};
  std::unordered_map<std::string, short> words = {{"hi", 4}}; std::list<int> chain = {5, 6};
  std::deque<int> line = {2}; line.push_front(1); std::vector<bool> bits = {true, false};
  auto owned = std::make_unique<int>(42); thrust::device_vector<float> d(20, 2.0f);
  scale<<<1, 32>>>(thrust::raw_pointer_cast(d.data()), 20);
  cudaDeviceSynchronize();
  ${SUMS.map((sum) => `printf("%.17g\\n", (double)(${sum}));`).join('\n')}
  return 0;
}`;

const { session, reach, look } = debug(SOURCE);
const end = reach('return 0') - 1;
const watch = (expression, step = end, more = {}) =>
  look(step, { watches: [expression], ...more }).watches[0];

test('an expression has the value that the program gives it', () => {
  const printed = session.output().map(({ text }) => Number(text));
  expect(SUMS.map((sum) => [sum, Number(watch(`(double)(${sum})`).rows[0].text)])).toEqual(
    SUMS.map((sum, index) => [sum, printed[index]]),
  );
});

test.each([
  ['unset + 1', 'never written'],
  ['v[5]', 'out of bounds'],
  ['p[1].x', 'out of bounds'],
  ['none->x', 'null pointer'],
  ['n / (n - 7)', 'division by zero'],
  ['n++', '`++` would change the program'],
  ['p->z', '`Point` has no member `z`'],
  ['grid[1', '`]` is missing'],
  ['threadIdx.x', 'no `threadIdx` here'],
])('%s has no value: %s', (expression, text) => {
  expect(watch(expression).rows[0]).toMatchObject({ text, missing: true });
});

test('structs, pointers and containers are spelled and opened', () => {
  const { variables } = look(end);
  expect(Object.fromEntries(variables.map(({ name, text }) => [name, text]))).toMatchObject({
    grid: '{{1, 2, 3}, {4, 5, 6}}',
    colour: 'GREEN',
    p: '→ points[1] {2, 2.5}',
    none: 'null',
    flags: '{1, -3}',
    name: '"ada"',
    half: '-1.5',
    v: 'size 5 {10, 20, 30, 40, …}',
    text: '"a string too long to be kept inline"',
    ages: 'size 3 {1: 2, 2: 8, 3: 0.5}',
    letters: "size 2 {'a', 'b'}",
    words: 'size 1 {"hi": 4}',
    chain: 'size 2 {5, 6}',
    line: 'size 2 {1, 2}',
    bits: 'size 2 {true, false}',
    d: 'size 20 {0, 2, 4, 6, …}',
  });
  const opened = (name) =>
    watch(name, end, { open: { [`=${name}`]: 3 } })
      .rows.slice(1)
      .map((row) => `${row.name} ${row.text}`);
  expect(['p', 'ages', 'd'].map(opened)).toEqual([
    ['x 2', 'y 2.5'],
    ['[1] 2', '[2] 8', '[3] 0.5'],
    ['[0] 0', '[1] 2', '[2] 4'],
  ]);
});

test('a watch has a value in each lane that still runs, and the host’s frames follow the kernel’s', () => {
  const step = reach('__syncwarp') - 1;
  const lanes = watch('a[i] + threadIdx.x', step)
    .lanes.slice(0, 20)
    .map(({ text }) => Number(text));
  expect(lanes).toEqual(Array.from({ length: 20 }, (_, lane) => 3 * lane));
  expect(look(step).frames.map(({ name }) => name)).toEqual(['scale', 'main']);
  expect([0, 1].map((frame) => watch('n', step, { frame }).rows[0].text)).toEqual(['20', '7']);
});

test.each([
  ['#define N (1 << 30)\n#define BLOCK 1024', 'N * 4L', 'Change `N` from (1 << 30) to (1 << 20)'],
  [
    'const int M = 8192, K = 8192; const long bytes = 4L * M * K;',
    'bytes',
    'Change `M` and `K` from 8192 to 512',
  ],
  [
    'const size_t n = 500000000UL; const int seed = 2000000000;',
    'n + seed',
    'Change `n` from 500000000UL to 500000UL',
  ],
  [
    '__global__ void k() {}\nconst int n = 1 << 28; void go() { k<<<n, 32>>>(); }',
    '64',
    'Change `n` from 1 << 28 to 1 << 20',
  ],
  ['const int unused = 1 << 28;', '64', undefined],
])('the size to shrink in %s', (constants, size, title) => {
  const { module } = compileSource(`#include <cstdlib>\n${constants}\nint main() { free(malloc(${size})); }`);
  expect(suggestShrink({ module })?.title).toBe(title);
});
