import { describe, expect, test } from 'vitest';
import { Session } from '../../src/engine';
import { printedBy, sweepTouches } from '../../src/engine/debug';
import { lastWrite } from '../../src/engine/debug/cell-history';
import { placeChoices, readyWarps } from '../../src/engine/debug/choices';
import { findCell, pauseAt } from '../../src/engine/debug/subject';
import { momentAt, stepOfMoment } from '../../src/engine/moment';
import { lineAfterEdit } from '../../src/ui/store/place';
import { debug } from './support';

const SOURCE = `#include <cstdio>
#include <cstring>
__device__ int twice(int x) {
  int doubled = 2 * x;
  return doubled;
}
__global__ void flip(int *a) {
  __shared__ int s[64];
  int t = threadIdx.x, base = blockIdx.x * 64;
  s[t] = a[base + t];
  __syncthreads();
  int v = -twice(-s[63 - t]);
  a[base + t] = v;
  if (t % 20 == 0) printf("block %d thread %d\\n", blockIdx.x, t);
}
int main() {
  int h[128], *d;
  memset(h, 0, sizeof h);
  for (int i = 0; i < 128; i++) h[i] = i;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  flip<<<2, 64>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d\\n", h[70]);
  cudaFree(d);
}`;

const { session, search, reach, lineOf, statementAt } = debug(SOURCE);
const last = session.progress().steps;
const STEPS = Array.from({ length: last }, (_, index) => ({ step: index + 1, ...session.seek(index + 1) }));
const lineAt = (step) => statementAt(step)?.span.line;

function walk(goal, direction, more = {}) {
  const steps = [];
  for (let step = direction > 0 ? 0 : last + 1, halt; (halt = search(step, goal, { direction, ...more }));)
    steps.push((step = halt.step));
  return direction > 0 ? steps : steps.reverse();
}

describe('each size of step stops where a look at every step says, both ways', () => {
  const has = (events, ...kinds) => events.some(({ kind }) => kinds.includes(kind));
  test.each([
    ['barrier', ({ machine }) => has(machine, 'barrier')],
    ['call', ({ runtime }) => has(runtime, 'call')],
    ['launch', ({ runtime }) => has(runtime, 'kernel-queued', 'kernel-start', 'kernel-end')],
    [
      'access',
      ({ machine, runtime }) =>
        has(runtime, 'copy') ||
        machine.some(({ kind, space }) => kind === 'access' && /global|shared/.test(space)),
    ],
  ])('%s', (goal, wanted) => {
    const expected = STEPS.filter(wanted).map(({ step }) => step);
    expect(expected.length).toBeGreaterThan(2);
    expect(walk(goal, 1)).toEqual(expected);
    expect(walk(goal, -1)).toEqual(expected);
  });

  test('line', () => {
    const fill = search(reach('memset'), 'line').step;
    expect([lineAt(fill), lineAt(fill + 1)]).toEqual([lineOf('h[i] = i'), lineOf('cudaMalloc')]);
    expect(search(fill, 'line', { direction: -1 }).step).toBe(reach('memset'));
  });

  test('one warp alone', () => {
    const own = STEPS.filter(({ machine }) =>
      machine.some(({ kind, actor }) => kind === 'step' && actor.block === 1 && actor.warp === 0),
    );
    const more = { alone: true, selection: { warp: { block: 1, warp: 0 } } };
    expect(walk('statement', 1, more)).toEqual(own.map(({ step }) => step));
  });
});

test('into, over and out follow one warp, both ways', () => {
  const call = reach('int v =');
  const { actor } = statementAt(call);
  const inside = search(call, 'into').step;
  const back = search(inside, 'out').step;
  const over = search(call, 'over').step;
  expect([inside, back, over].map(lineAt)).toEqual([
    lineOf('int doubled'),
    lineOf('int v ='),
    lineOf('int v ='),
  ]);
  expect(over).toBe(back);
  const next = search(over, 'over').step;
  expect(statementAt(next)).toMatchObject({ actor, span: { line: lineOf('= v;') } });
  expect(search(next, 'over', { direction: -1 }).step).toBe(over);
  expect(lineAt(search(over, 'over', { direction: -1 }).step)).toBe(lineOf('__syncthreads'));
  expect(lineAt(search(over, 'into', { direction: -1 }).step)).toBe(lineOf('return doubled'));
  expect(search(inside, 'out', { direction: -1 }).step).toBe(call);
});

test('a condition picks the lane, in either direction, and a faulty one says why', () => {
  const breakpoints = (condition) => [{ file: 0, line: lineOf('= v;'), condition }];
  const met = search(0, 'breakpoint', { breakpoints: breakpoints('threadIdx.x == 37 && base > 0') });
  expect(met).toMatchObject({ cause: 'breakpoint', lane: 5 });
  expect(statementAt(met.step).actor).toMatchObject({ block: 1, warp: 1 });
  expect(
    search(last, 'breakpoint', { direction: -1, breakpoints: breakpoints('v == 2 * (64 + 26)') }),
  ).toEqual(met);
  expect(walk('breakpoint', 1, { breakpoints: breakpoints('') })).toHaveLength(4);
  expect(search(0, 'breakpoint', { breakpoints: breakpoints('a[t + 1000] == 1') })).toBeUndefined();
  expect(search(0, 'breakpoint', { breakpoints: breakpoints('nope > 1') }).problem).toBe('no `nope` here');
  expect(search(0, 'breakpoint', { breakpoints: breakpoints('t = 5') }).problem).toMatch(/compare with `==`/);
});

describe('a cell', () => {
  const step = reach('= v;');
  const history = (of, selection) =>
    [-1, 1].flatMap((direction) => {
      const { hits } = sweepTouches(session, of, step, selection, direction).advance(Infinity, Infinity);
      return (direction > 0 ? hits : hits.toReversed()).map(({ subject, verb, value }) =>
        [subject, verb, value].join(' ').trim(),
      );
    });

  test('knows who wrote and read it', () => {
    expect(history('cell', { cell: { buffer: 'd', index: 70 } })).toEqual([
      'copy from h wrote',
      'block 1, thread 6 read 70',
      'block 1, thread 6 wrote 242',
      'copy to h read',
    ]);
    expect(history('cell', { cell: { buffer: 'h', index: 70 } })).toEqual([
      'memset wrote',
      'host wrote 70',
      'copy to d read',
      'copy from d wrote',
      'host read 242',
    ]);
    expect(history('cell', { cell: { buffer: 's', index: 3 }, warp: { block: 1, warp: 0 } })).toEqual([
      'block 1, thread 3 wrote 67',
      'block 1, thread 60 read 67',
    ]);
  });

  test('and a thread what it read and wrote', () => {
    expect(history('thread', { warp: { block: 1, warp: 1 }, lane: 5 })).toEqual([
      'd[101] read 101',
      's[37] wrote 101',
      's[26] read 90',
      'd[101] wrote 180',
    ]);
  });

  test('is touched by a pitched copy only inside its rows, and knows its source', () => {
    const pitched = debug(`int main() {
      int h[12] = {}, *d;
      cudaMalloc(&d, 96);
      cudaMemcpy2D(d, 32, h, 16, 8, 3, cudaMemcpyHostToDevice);
      cudaDeviceSynchronize();
      cudaFree(d);
    }`);
    const sources = (buffer, index) =>
      sweepTouches(pitched.session, 'cell', pitched.reach('cudaFree') - 1, { cell: { buffer, index } }, -1)
        .advance(Infinity, Infinity)
        .hits.filter(({ subject }) => subject.startsWith('copy'))
        .map(({ source }) => source?.name ?? 'read');
    expect([sources('d', 17), sources('d', 2), sources('h', 9), sources('h', 2)]).toEqual([
      ['h[9]'],
      [],
      ['read'],
      [],
    ]);
  });

  test('stops the run at its writes', () => {
    const choice = { buffer: 'd', index: 70 };
    const write = lastWrite(session, findCell(pauseAt(session, step, {}), choice), last);
    expect(write).toMatchObject({ lanes: [6], actor: { block: 1 } });
    const watchpoints = [{ cell: choice }];
    expect(search(reach('flip<<<'), 'breakpoint', { watchpoints })).toEqual({
      step: write.step,
      cause: 'watchpoint',
      lane: 6,
    });
    expect(search(last, 'breakpoint', { watchpoints, direction: -1 }).step).toBe(write.step);
  });
});

test('each line of a kernel’s output leads to the thread that printed it', () => {
  const lines = [...session.output()[0].text.matchAll(/block (\d) thread (\d+)/g)];
  expect(lines).toHaveLength(8);
  for (const { 1: block, 2: thread, index } of lines) {
    const { step, lane } = printedBy(session, 0, index);
    const { actor, span } = statementAt(step);
    expect([span.line, actor.block, actor.warp * 32 + lane]).toEqual([lineOf('% 20'), +block, +thread]);
  }
});

describe('moments', () => {
  test('name every step, and lead back to it', () => {
    for (const { step } of STEPS.filter(({ step }) => step < 8 || step > 380 || step % 50 === 0))
      expect(stepOfMoment(session, momentAt(session, step))).toEqual({ step, exact: true, settled: true });
  });

  test('find an access, or else the nearest step', () => {
    const line = lineOf('s[t] = a');
    const at = (more) => stepOfMoment(session, { kind: 'device', block: 1, warp: 1, line, ...more });
    const spaces = ({ step }) => session.seek(step).machine.flatMap(({ space }) => space ?? []);
    expect(spaces(at({ column: 10, part: 'access' }))).toEqual(['global']);
    expect(spaces(at({}))).toEqual(['shared']);
    expect(at({ visit: 9 })).toMatchObject({ step: at({}).step, exact: false });
    expect(at({ launch: 4 }).exact).toBe(false);
  });

  test('reach deep into a large launch', () => {
    const big = debug(`__global__ void fill(int *a) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      a[i] = i;
    }
    int main() { int *a; cudaMalloc(&a, 4 << 18); fill<<<256, 256>>>(a); cudaFree(a); }`);
    const moment = { kind: 'device', launch: 1, block: 200, warp: 3, file: 0, line: 3, visit: 1, part: 0 };
    const { step } = stepOfMoment(big.session, moment);
    expect(big.statementAt(step).actor).toMatchObject({ block: 200, warp: 3 });
    expect(momentAt(big.session, step)).toEqual(moment);
  });

  test('follow their line through an edit', () => {
    expect([1, 2, 3].map((line) => lineAfterEdit(line, 'a\nb\nc', 'a\nnew\nb\nc'))).toEqual([1, 3, 4]);
    expect(lineAfterEdit(2, 'a\nb\nc', 'a\nB\nc')).toBe(2);
    expect(lineAfterEdit(2, 'a\nb\nc', 'x\ny\nb\nz')).toBe(3);
  });
});

test('a warp chosen by hand loses an update, and replays alike', () => {
  const race = `#include <cstdio>
  __managed__ int count;
  __global__ void add() { if (threadIdx.x % 32 == 0) count = count + 1; }
  int main() { add<<<2, 32>>>(); cudaDeviceSynchronize(); printf("%d", count); }`;
  const plain = debug(race);
  const load = plain.search(0, 'access').step;
  plain.session.visit(load);
  expect(readyWarps(plain.session).map(({ block }) => block)).toEqual([0, 1]);
  const start = (choices) => {
    const own = new Session(plain.session.module, { gpu: 'toy', choices });
    return { session: own, advance: () => own.advance().state === 'running' };
  };
  const choices = placeChoices([{ after: momentAt(plain.session, load), block: 1, warp: 0 }], [], start);
  expect(choices).toEqual([{ step: load, block: 1, warp: 0 }]);

  const chosen = debug(race, { choices });
  expect([plain, chosen].map((run) => run.session.output()[0].text)).toEqual(['2', '1']);
  const steps = Array.from({ length: chosen.session.progress().steps }, (_, step) => step);
  const forwards = steps.map((step) => chosen.statementAt(step)?.actor);
  expect(forwards[load + 1].block).toBe(1);
  expect(
    steps
      .toReversed()
      .map((step) => chosen.statementAt(step)?.actor)
      .reverse(),
  ).toEqual(forwards);
});
