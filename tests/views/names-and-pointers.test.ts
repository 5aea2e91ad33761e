import { describe, expect, test } from 'vitest';
import { namesInCopy } from '../../src/engine/scene/bar-labels';
import { piecesOfCall } from '../../src/ui/views/machine/machine-layout';
import { headingOf } from '../../src/ui/views/memory/cell-words';
import { layoutMemory } from '../../src/ui/views/memory/memory-layout';
import { layoutStoredPointers } from '../../src/ui/views/memory/stored-pointer-layout';
import { fitValue } from '../../src/ui/views/parts/text';
import { explore, kernel } from './stepping';

const names = (things) => things.map(({ name }) => name);
const MAP = { x: 0, y: 0, width: 900, height: 320 };

describe('a program of containers, handles and stored pointers', () => {
  const run = explore(`#include <map>
#include <vector>
struct Row { int *cells; int *stray; };
__global__ void k(Row *rows, int *last) { rows[threadIdx.x].cells[1] = 7 + threadIdx.x; }
void send(const std::vector<int> &values, int &count, int *to) {
  cudaMemcpy(to, values.data(), 8, cudaMemcpyHostToDevice);
}
int main() {
  std::map<int, int> seen{{1, 2}};
  std::vector<int> v{3, 4};
  int own[2], count = 5;
  cudaStream_t side;
  cudaStreamCreate(&side);
  Row h[2], *d;
  for (int i = 0; i < 2; i++) { int *cells; cudaMalloc(&cells, 8); send(v, count, cells); h[i] = {cells, own}; }
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  k<<<1, 2>>>(d, h[1].cells + 1);
  cudaMemcpy(own, h[1].cells, 8, cudaMemcpyDeviceToHost);
  cudaFree(h[0].cells); cudaFree(h[1].cells); cudaFree(d);
}`);
  const start = run.stepOf(/The GPU starts/);
  const memory = run.memory(start);

  test('each stored pointer leads to its buffer, and one into the host ends at the bus', () => {
    const [first, second, rows] = memory.global.buffers;
    expect(rows.pointers.map(({ cell, target }) => [cell, target.unreachable || target.buffer])).toEqual([
      [0, first.key],
      [1, true],
      [2, second.key],
      [3, true],
    ]);
    const { regions, bus } = layoutMemory(memory, MAP);
    const arrows = layoutStoredPointers(
      regions.flatMap(({ buffers }) => buffers),
      bus,
    ).filter(({ from }) => from.startsWith('d '));
    expect(arrows.map(({ hue, line }) => [hue, line !== ''])).toEqual([
      ['global', true],
      ['hazard', true],
      ['global', true],
      ['hazard', true],
    ]);
  });

  test('buffers that share a name open by their keys', () => {
    const { key } = memory.global.buffers[0];
    expect(names(memory.global.buffers)).toEqual(['cells', 'cells', 'd']);
    expect(run.memory(start, { display: { open: key } }).open.key).toBe(key);
  });

  test('a map’s nodes are not arrays, a handle is named by its kind, and a reference is what it refers to', () => {
    expect(names(memory.host.buffers).sort()).toEqual(['h', 'own', 'v']);
    expect(memory.stack.variables.find(({ name }) => name === 'side').value).toBe('stream');
    const { stack, host } = run.memory(run.stepOf(/cudaMemcpy|cop(y|ies)/));
    expect(stack.variables.slice(0, 2)).toMatchObject([
      { name: 'values', target: { buffer: host.buffers.find(({ name }) => name === 'v').key } },
      { name: 'count', value: '5' },
    ]);
  });

  test('a kernel’s start shows its first thread, and a packet marks a pointer into an array', () => {
    const { editor, view } = run.scene(start, 'machine');
    expect(editor.focus).toBe('block 0, thread 0');
    expect(view.machine.launch.args.map(({ value }) => value)).toEqual(['d', '&cells[1]']);
  });

  test('a copy from a vector is named as the call names it', () => {
    const copies = run.scene(0).overview.bars.filter(({ kind }) => kind === 'copy');
    expect(copies.map(({ label }) => label)).toEqual([
      'values → cells',
      'values → cells',
      'h → d',
      'cells → own',
    ]);
  });

  test('the last step shows the memory as the GPU’s last work left it', () => {
    const { step, view } = run.scene(run.steps);
    const { host, global, rememberedStep, closeUp } = view.memory;
    expect([step, run.session.system.machine.state.step, closeUp.kind]).toEqual([
      run.steps,
      run.steps,
      'summary',
    ]);
    expect(host.buffers.find(({ name }) => name === 'own').values).toEqual(['3', '8']);
    expect(names(global.buffers)).toEqual(names(run.memory(rememberedStep).global.buffers));
    expect(run.memory(run.steps - 1).rememberedStep).toBeUndefined();
  });

  test('a narrow heading says what is unwritten before it says the type', () => {
    const own = { ...memory.host.buffers.find(({ name }) => name === 'own'), place: 'heap' };
    expect(headingOf(own, 300)).toMatchObject({ type: 'int[2]', remark: 'heap · never written' });
    expect(headingOf(own, 125)).toMatchObject({ type: '', remark: 'never written' });
  });
});

test('a leak stays in sight at the end, and each launch of a graph has a mark', () => {
  const run = explore(`__global__ void k(int *p) { *p += 1; }
int main() {
  int *p; cudaMalloc(&p, 4);
  cudaStream_t s; cudaStreamCreate(&s);
  cudaGraph_t graph; cudaGraphExec_t ready;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(p, 0, 4, s);
  k<<<1, 1, 0, s>>>(p);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  for (int i = 0; i < 3; i++) cudaGraphLaunch(ready, s);
  cudaStreamSynchronize(s);
}`);
  expect(
    run.session
      .progress()
      .marks.filter(({ kind }) => kind === 'launch')
      .map(({ span }) => span.line),
  ).toEqual([11, 11, 11]);
  expect(run.memory(run.steps)).toMatchObject({ global: { buffers: [{ values: ['1'] }] } });
  expect(run.memory(run.steps).rememberedStep).toBeUndefined();
});

test('loops that follow one another each get their rounds, numbered where lanes differ in the counter', () => {
  const run = explore(
    kernel(`for (int i = t; i < 64; i += 32)
    out[i] = 0;
  for (int j = 0; j < 2; j++)
    for (int k = 0; k < 2; k++)
      out[t] += 1;`),
  );
  const { trace } = run.launch(run.stepOf(/The GPU starts/) + 1);
  expect(trace.flatMap(({ round }) => round ?? [])).toEqual(['round 1', 'round 2', '', 'j = 0', 'j = 1', '']);
});

test.each([
  ['cudaMemcpy(d, h.data(), n, kind)', 'd', 'h'],
  [
    'CHECK(cudaMemcpyAsync((void *)&out[f(1, 2)], static_cast<char *>(job->in) + 4, n, kind, s))',
    'out',
    'job->in',
  ],
  ['cudaMemcpy2D(d, pitch, image.pixels.data(), w, w, h, kind)', 'd', 'image.pixels'],
  ['cudaMemcpy(raw(d), thrust::raw_pointer_cast(v.data()), n, kind)', undefined, undefined],
  ['h = d', undefined, undefined],
])('the ends of %s', (call, to, from) => {
  expect(namesInCopy(call)).toEqual({ to, from });
});

test('a launch breaks between its arguments, and a pointer keeps its index when its name must go', () => {
  expect(
    piecesOfCall('add << <(n + 255) / 256, dim3(4, 4) >> > (a, (int)b)', 24).map(({ text }) => text),
  ).toEqual(['add', '<<<(n + 255) / 256, ', 'dim3(4, 4)>>>(', 'a, ', '(int)b)']);
  expect([60, 40, 20].map((width) => fitValue('→ rows[3]', width))).toEqual(['→rows[3]', '→[3]', '→']);
});
