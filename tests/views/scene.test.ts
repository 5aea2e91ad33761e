import { describe, expect, test } from 'vitest';
import { buildScene, stepAtTime } from '../../src/engine/scene/build';
import { start } from '../support/run';
import { explore, kernel } from './stepping';

const bufferIn = (region, name) => region.buffers.find((buffer) => buffer.name === name);
const counts = (items) => items.reduce((all, item) => ({ ...all, [item]: (all[item] ?? 0) + 1 }), {});

describe('memory', () => {
  test('a store changes a cell, and going back restores it', () => {
    const run = explore(kernel('in[t] += 0.5f;'));
    const step = run.stepOf(/Warp 0 writes/);
    const third = (at) =>
      run.memory(at, { probe: { buffer: bufferIn(run.memory(at).global, 'd_in').key, index: 3 } });
    expect([step - 1, step, step - 1].map((at) => bufferIn(third(at).global, 'd_in').probed.value)).toEqual([
      '3',
      '3.5',
      '3',
    ]);
  });

  test('a strided load marks used and unused cells, and its close-up has the counted sectors', () => {
    const run = explore(kernel('float v = in[2 * t + 64];'));
    const { global, closeUp, registers } = run.memory(run.stepOf(/Warp 0 reads/), { lane: 5 });
    expect(counts(bufferIn(global, 'd_in').marks.map(({ touch }) => touch))).toEqual({
      read: 32,
      unused: 32,
    });
    expect(bufferIn(global, 'd_out').note).toBe('never written');
    expect(closeUp.fetches).toHaveLength(8);
    expect(closeUp.fetches[1]).toEqual({
      title: 'Sector 9',
      range: '[72…79]',
      pieces: [[4], [], [5], [], [6], [], [7], []],
    });
    expect(closeUp.access.lanes[5]).toEqual({ lane: 5, element: 'd_in[74]', value: '74' });
    expect(registers.variables.map(({ name, value }) => `${name} ${value}`)).toEqual([
      'in → d_in',
      'out → d_out',
      't 5',
      'v 74',
    ]);
  });

  test.each([
    ['float', 't', 1],
    ['float', '2 * t', 2],
    ['float', '32 * t', 32],
    ['char', 't', 1],
    ['double', 't', 2],
    ['double', 't / 2', 1],
    ['double', '2 * t', 4],
    ['float4', 't', 4],
  ])('the bank stacks of a load of %s s[%s] are as high as the counted passes', (type, index, passes) => {
    const run = explore(kernel(`__shared__ ${type} s[1024]; ${type} v = s[${index}];`));
    const { closeUp } = run.memory(run.stepOf(/Warp 0 reads/));
    expect(closeUp.passes).toBe(passes);
    expect(Math.max(...closeUp.words.map(({ pass }) => pass)) + 1).toBe(passes);
    expect(new Set(closeUp.words.map(({ bank, pass }) => `${bank} ${pass}`)).size).toBe(closeUp.words.length);
  });

  test('shared and local memory belong to the focused block and thread', () => {
    const run = explore(
      kernel(
        '__shared__ int s[2][4]; int own[2];\n own[1] = t; if (t < 8) s[t / 4][t % 4] = blockIdx.x;\n __syncthreads();',
        '2, 64',
      ),
    );
    const step = run.sentences().findLastIndex((text) => text.includes('waits at the barrier'));
    const { others } = run.memory(step, { warp: { block: 1, warp: 1 }, lane: 2 });
    expect(others[0].buffers[0]).toMatchObject({
      name: 's',
      type: 'int[2][4]',
      columns: 4,
      values: Array(8).fill('1'),
    });
    expect(others[1].buffers[0]).toMatchObject({ name: 'own', values: ['', '34'] });
  });

  test('a copy crosses the bus and sweeps just its own range', () => {
    const run = explore(`int main() {
      int h[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *d;
      cudaMalloc(&d, sizeof h);
      cudaMemcpy(d + 4, h + 1, 12, cudaMemcpyHostToDevice);
      cudaFree(d);
    }`);
    const { bus, host, global } = run.memory(run.stepOf(/copy engine/));
    expect(bus).toMatchObject({ toDevice: '12 B', toHost: undefined, copy: { size: '12 B' } });
    expect(host.buffers[0].swept).toEqual({ first: 1, last: 3, touch: 'read' });
    expect(global.buffers[0]).toMatchObject({
      values: ['', '', '', '', '2', '3', '4', ''],
      note: '3 of 8 written',
    });
  });

  test('structs, rows and text are named and spelt as the program has them', () => {
    const run = explore(`#include <cstdlib>
    struct P { char tag; float x; unsigned low : 3; };
    int main() {
      P p[2]; p[0].tag = 'a'; p[0].x = 0.1f; p[0].low = 5; p[1].x = 2;
      int *rows[2];
      for (int i = 0; i < 2; i++) rows[i] = (int *)calloc(3, 4);
      const char *word = "warp";
      free(rows[0]); free(rows[1]);
    }`);
    const { host, stack } = run.memory(run.stepOf(/sets word/));
    expect(host.buffers.map(({ name }) => name)).toEqual(['p', 'rows', 'rows[0]', 'rows[1]']);
    expect(host.buffers[0].values).toEqual(["{'a', 0.1, 5}", '{?, 2, ?}']);
    expect(stack.variables).toMatchObject([{ name: 'word', value: '"warp"' }]);
  });

  test('16 million elements become bins that still show how much is written', () => {
    const run = explore(
      'int main() { char *d; cudaMalloc(&d, 1 << 24); cudaMemset(d, 0, (1 << 22) + 1); cudaDeviceSynchronize(); cudaFree(d); }',
      'h100',
    );
    const [buffer] = run.memory(run.stepOf(/GPU fills/)).global.buffers;
    expect(buffer).toMatchObject({ elements: 1 << 24, elementsPerCell: 1 << 12, values: undefined });
    expect(counts([...buffer.written])).toEqual({ 2: 1024, 1: 1, 0: 3071 });
  });
});

describe('warps', () => {
  const reduction = () =>
    explore(
      kernel(
        `__shared__ float s[64];
         s[t] = in[t];
         __syncthreads();
         for (int d = 32; d > 0; d /= 2) {
           if (t < d) s[t] += s[t + d];
           __syncthreads();
         }`,
        '12, 64',
      ),
    );

  test('blocks wait, run and finish, and lanes are masked', () => {
    const run = reduction();
    const step = run.stepOf(/block 0 diverges: t < d is true in 8 of/) + 1;
    const { grid, warps, table } = run.launch(step);
    expect(grid.counts).toEqual({ done: 0, resident: 8, waiting: 4 });
    expect(grid.blocks.map(({ sm }) => sm).slice(3, 9)).toEqual([3, 0, 1, 2, 3, undefined]);
    expect(counts(warps[0].lanes)).toEqual({ active: 8, masked: 24 });
    expect(table.uniform).toContainEqual(expect.objectContaining({ name: 'd', value: '8' }));
    expect(run.launch(0)).toMatchObject({ phase: 'ahead', grid: { counts: { waiting: 12 } } });
    expect(run.launch(run.steps)).toMatchObject({ phase: 'finished', grid: { counts: { done: 12 } } });
  });

  test('the trace names each round and holds its masks, future ones included', () => {
    const run = reduction();
    const { trace } = run.launch(run.stepOf(/Warp 0 of block 0 sets t/));
    expect(trace.flatMap(({ round }) => round || [])).toEqual([32, 16, 8, 4, 2, 1].map((d) => `d = ${d}`));
    expect(trace.map(({ mask }) => mask).filter((mask) => mask !== -1)).toEqual([0xffff, 0xff, 0xf, 3, 1]);
    expect(trace.filter(({ barrier }) => barrier)).toHaveLength(7);
  });

  test('a shuffle shows what each lane gives and gets', () => {
    const run = explore(kernel('int u = __shfl_xor_sync(~0u, t * 10, 1);', '1, 32'));
    const { closeUp } = run.launch(run.stepOf(/shuffles/));
    expect([closeUp.sources[2], closeUp.given[2], closeUp.received[2]]).toEqual([3, '20', '30']);
  });

  test('the lanes that overrun a buffer are marked, and a test shows its outcome in each lane', () => {
    const run = explore(kernel('if (t < 30) out[t + 1000] = 1;'));
    const [test] = run.launch(run.stepOf(/diverges/)).table.varying;
    expect([test.name, counts(test.values)]).toEqual(['t < 30', { T: 30, F: 2 }]);
    expect(counts(run.launch(run.stepOf(/^Hazard/)).warps[0].lanes)).toEqual({
      active: 24,
      faulted: 6,
      masked: 2,
    });
  });

  test('a tested bool has one row', () => {
    const run = explore(kernel('bool low = t < 30;\nif (low) out[t] = 1;'));
    const { varying } = run.launch(run.stepOf(/diverges/)).table;
    expect(varying.filter(({ name }) => name === 'low').map(({ values }) => counts(values))).toEqual([
      { true: 30, false: 2 },
    ]);
  });

  test('a library kernel’s barrier is on no line of the program', () => {
    const run = explore(`#include <thrust/device_vector.h>
      #include <thrust/reduce.h>
      int main() {
        thrust::device_vector<int> d(8, 1);
        return thrust::reduce(d.begin(), d.end()) != 8;
      }`);
    const { closeUp } = run.launch(run.stepOf(/runs the library kernel.*reduce/));
    expect([closeUp.kind, closeUp.line]).toEqual(['barrier', undefined]);
  });

  test('a program without a kernel has no launch', () => {
    expect(explore('int main() {}').launch(1)).toBeUndefined();
  });

  test('the editor gets flags, the cost and the values of the chosen thread', () => {
    const run = explore(kernel('float v = in[2 * t];', '1, 64'));
    const { editor } = run.scene(run.stepOf(/Warp 1 reads/), 'memory', { lane: 5 });
    expect(editor.focus).toBe('block 0, thread 37');
    expect(editor.flags).toContainEqual(expect.objectContaining({ label: 'w1', line: 4, state: 'stepped' }));
    expect(editor.flags).toContainEqual(
      expect.objectContaining({ label: 'host', line: 14, state: 'waiting' }),
    );
    expect(editor.badges).toMatchObject([{ line: 4, text: '8 sectors', fraction: 0.5 }]);
    expect(editor.values.map(({ name, value }) => `${name} = ${value}`)).toEqual([
      't = 37',
      'v = 74',
      'd_in[74] = 74',
    ]);
  });
});

describe('time', () => {
  test('setup is folded, and work starts after its call', () => {
    const { overview } = explore(kernel('out[t] = 1;')).scene(0);
    expect(overview.folds[0][1] - overview.folds[0][0]).toBeGreaterThan(100e6);
    const work = overview.bars.filter(({ track }) => track !== 'host');
    expect(work.map(({ label }) => label)).toEqual(['h_in → d_in', 'k<<<1, 32>>>']);
    expect(work.every(({ queuedNs, startNs }) => queuedNs <= startNs)).toBe(true);
  });

  test('the playhead moves through a kernel, and its time leads back to the step', () => {
    const run = explore(kernel('out[t] = in[t];', '2, 64'));
    const end = run.stepOf(/finishes/);
    for (let step = run.stepOf(/GPU starts/); step <= end; step++) {
      expect(stepAtTime(run.session, run.scene(step).overview.nowNs)).toBe(step);
    }
  });

  test('an endless loop has a bar as far as it has run', () => {
    const session = start('int main() { for (unsigned i = 0; ; i++) {} }');
    const { timeNs } = session.advance(1);
    const { overview } = buildScene(session, { step: 0, view: 'memory', selection: {} });
    expect(timeNs).toBeGreaterThan(0);
    expect(overview).toMatchObject({ totalNs: timeNs, bars: [{ kind: 'work', startNs: 0, endNs: timeNs }] });
  });

  test('repeats merge, and come apart when zoomed', () => {
    const run = explore(
      '__global__ void blur() {} int main() { for (int i = 0; i < 500; i++) blur<<<1, 1>>>(); }',
    );
    const kernels = (period) =>
      run.scene(0, 'timeline', { period }).view.timeline.bars.filter(({ kind }) => kind === 'kernel');
    const [all] = kernels();
    expect(kernels()).toMatchObject([{ short: 'blur × 500' }]);
    expect(new Set(kernels([all.startNs, all.startNs + 30_000]).map(({ count }) => count))).toEqual(
      new Set([1]),
    );
  });
});

test('a scene is plain data, and the same whatever was asked before it', () => {
  const source = kernel(
    '__shared__ float s[64]; s[t] = in[t]; __syncthreads(); out[t] = s[63 - t];',
    '3, 64',
  );
  const [first, second] = [explore(source), explore(source)];
  const steps = Array.from({ length: 50 }, (_, back) => first.steps - back);
  for (const view of ['warps', 'memory', 'timeline']) {
    const backwards = steps.map((step) => structuredClone(first.scene(step, view)));
    expect(steps.toReversed().map((step) => second.scene(step, view))).toEqual(backwards.toReversed());
  }
});
