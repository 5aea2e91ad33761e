import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/analysis/narrate/sentence';
import { createProject } from '../../src/share';
import { fitVariable } from '../../src/ui/views/memory/fit-variable';
import { layoutMemory } from '../../src/ui/views/memory/memory-layout';
import { labelOf } from '../../src/ui/views/memory/SingleCells';
import { apart } from '../../src/ui/views/parts/lane-values-layout';
import { fitValue } from '../../src/ui/views/parts/text';
import { createEngineApi } from '../../src/worker/api';
import { explore } from './stepping';

const projectOf = (text) => createProject('T', [{ name: 'main.cu', text }], 'toy');
const widths = ({ buffers }) => Object.fromEntries(buffers.map(({ name, columns }) => [name, columns]));

test('a run that waits for input opens at the wait, and says so until it is answered', () => {
  const engine = createEngineApi();
  engine.start(projectOf('#include <cstdio>\nint main() { int n; puts("n?"); scanf("%d", &n); return n; }'));
  while (engine.advance());
  const { step } = engine.stepOfMoment({ kind: 'kernel-start' });
  const scene = (at) => engine.frame({ step: at, view: 'timeline', selection: {} }, false).scene;
  expect(scene(step).runState).toBe('needs-input');
  expect(plainText(scene(step).narration)).toMatch(/waits for input at scanf.*Type it in the console/);
  expect(plainText(scene(step - 1).narration)).toMatch(/prints/);
  expect(scene(step).overview.hostShares).toMatchObject([{ label: 'host code' }]);

  engine.type('3\n');
  while (engine.advance());
  expect(scene(step).runState).toBe('ended');
  expect(plainText(scene(step).narration)).toMatch(/reads input/);
});

test('a wait in `cin >> n` is shown as no test’s outcome', () => {
  const engine = createEngineApi();
  engine.start(projectOf('#include <iostream>\nint main() { int n; std::cin >> n; }'));
  while (engine.advance());
  const { scene } = engine.frame({ step: engine.progress().steps, view: 'memory', selection: {} }, false);
  expect(plainText(scene.narration)).toMatch(/waits for input at std::cin >> n/);
  expect(scene.editor.values).toEqual([]);
});

describe('a program that allocates in a helper and transposes', () => {
  const run = explore(`#include <map>
#include <cstdlib>
struct Image { int width, height; float *pixels; };
__global__ void flip(float *in, float *out, int w, int h, float4 *from, float4 *to) {
  int x = threadIdx.x, y = threadIdx.y;
  if (x < w && y < h) out[x * h + y] = in[y * w + x];
  to[x] = from[x];
}
template <class T> T *reserve(int n) { T *ptr; cudaMalloc(&ptr, n * sizeof(T)); cudaMemset(ptr, 0, n * sizeof(T)); return ptr; }
int main() {
  int w = atoi("12"), h = w / 2 - 1;
  std::map<int, int> none;
  Image picture = {7, 3, (float *)calloc(21, 4)};
  float *d_in = reserve<float>(w * h), *d_out = reserve<float>(w * h), result[60];
  float4 *pair[2] = {reserve<float4>(16), reserve<float4>(16)};
  dim3 threads(16, 8);
  flip<<<1, threads>>>(d_in, d_out, w, h, pair[0], pair[1]);
  cudaMemcpy(result, d_out, sizeof result, cudaMemcpyDeviceToHost);
}`);
  const start = run.stepOf(/The GPU starts/);
  const memory = run.memory(start);

  test('buffers go by the caller’s names, and a stored selection still finds them', () => {
    expect(memory.global.buffers.map(({ name }) => name)).toEqual(['d_in', 'd_out', 'pair[0]', 'pair[1]']);
    expect(run.memory(start, { display: { open: 'ptr' } }).open).toBeDefined();
  });

  test('widths come from the accesses, from a copy and from a struct', () => {
    expect(widths(memory.global)).toMatchObject({ d_in: 12, d_out: 5 });
    expect(widths(memory.host)).toMatchObject({ result: 5, picture: 7 });
  });

  test('a dim3 is a shape, an empty map points nowhere, and a table’s cells say where they lead', () => {
    const variable = (name) => memory.stack.variables.find((each) => each.name === name);
    expect(variable('threads').value).toBe('16 × 8');
    expect(variable('none')).toEqual(expect.objectContaining({ value: '{…}' }));
    const pair = memory.host.buffers.find(({ name }) => name === 'pair');
    expect(labelOf(pair, 1, 200)).toBe('→ GPU');
  });

  test('a struct’s copy reads its right side and writes its left', () => {
    const copies = run.sentences().filter((sentence) => sentence.includes('float4s'));
    expect(copies.length).toBeGreaterThan(0);
    for (const sentence of copies) expect(sentence).toMatch(/reads .* of from:|writes .* of to:/);
  });

  test('no arrow crosses the L2 cache’s label', () => {
    const box = { x: 0, y: 0, width: 900, height: 320 };
    const { hardware, thread } = layoutMemory(run.memory(start + 2), box, true);
    const { clear } = hardware.find(({ title }) => title === 'L2 cache');
    const levels = thread.frame.variables.flatMap(({ arrow }) => (arrow ? [arrow.dot.y, arrow.level] : []));
    expect(levels.length).toBeGreaterThan(0);
    expect(levels.filter((y) => y > clear.y && y < clear.y + clear.height)).toEqual([]);
  });
});

test('a std::array is a buffer, and a masked lane changes nothing', () => {
  const run = explore(`#include <array>
__global__ void k() { int n = 0; if (threadIdx.x == 1) n = 9; n++; }
int main() { std::array<int, 3> h = {4, 5, 6}; k<<<1, 2>>>(); cudaDeviceSynchronize(); }`);
  const { host, registers } = run.memory(run.stepOf(/sets n to 9/), { block: 0, warp: 0, lane: 0 });
  expect(host.buffers).toMatchObject([{ name: 'h', values: ['4', '5', '6'] }]);
  expect(registers.variables).toMatchObject([{ name: 'n', value: '0', changed: false }]);
});

test.each([
  ['threads', '16 × 4', 'threads', '16×4'],
  ['state', '1700000123', 'state', '≈1.7e9'],
  ['before', '{1767225600, 250}', 'before', '{…}'],
  ['tolerance', '0.0000125', 'tolerance', '…'],
  ['elements', '0.123456789', 'elements', '0.12'],
])('in a pill, %s keeps its name', (name, value, shownName, shownValue) => {
  expect(fitVariable(name, value, 81)).toMatchObject({ name: shownName, value: shownValue });
});

test('of two lanes’ values that would overlap, the chosen lane’s stays', () => {
  const values = [40, 90, 200].map((x, lane) => ({ lane, x, line: 0, text: '{1, 1, 3, 3}' }));
  expect(apart(values, 1).map(({ lane }) => lane)).toEqual([1, 2]);
});

test('a long whole number takes an exponent, and does not lose its last digits', () => {
  expect(['1000000000000000', '123456789'].map((value) => fitValue(value, 50))).toEqual(['1e15', '≈1.2e8']);
});

test('the call graph follows destructors: of a local, a member and a deleted object', async () => {
  const outline = await createEngineApi().outline(
    projectOf(`struct Part { ~Part() { cudaFree(0); } };
struct Whole { Part part; ~Whole() {} };
struct Other { ~Other() {} };
int main() { Whole whole; delete new Other; }`),
  );
  const nameOf = (key) => outline.nodes.find((node) => node.key === key).name;
  expect(outline.edges.map(({ from, to }) => `${nameOf(from)} ${nameOf(to)}`).sort()).toEqual([
    'Whole::~Whole Part::~Part',
    'main Other::~Other',
    'main Whole::~Whole',
  ]);
});
