// Running, stepping, and rewinding then replaying must all reach the same state.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Session } from '../../src/engine';
import { HEAP_START } from '../../src/machine/memory/arena';
import { PROGRAM_START } from '../../src/machine/memory/heap';
import { directives } from '../support/judge';
import { compileSource, finish, start } from '../support/run';
import { threadsOf } from '../tier/compare';

const CASES = [
  'algorithms/reduction-tree-multi-pass',
  'algorithms/reduction-shuffle-dot-product',
  'kernel/divergence-loop-trip-counts',
  'sync/spin-lock-between-blocks',
  'runtime/stream-wait-event-diamond',
  'coursework/gradebook-records',
  'cpp/exceptions-unwinding',
];

function open(name, options) {
  const source = readFileSync(new URL(`../conformance/run/${name}.cu`, import.meta.url), 'utf8');
  // The compiled tier leaves other bytes in dead registers. tests/tier holds it to the same run.
  return start(source, { ...directives(source), tier: 'never', ...options });
}

/** All of memory, its written bits, and every record. */
function stateOf({ system }) {
  const { arena, state } = system.machine;
  const hash = createHash('sha1');
  for (const [start, end] of [
    [HEAP_START, state.heap.scratchTop],
    [PROGRAM_START, state.heap.top],
  ])
    hash.update(arena.u8.subarray(start, end)).update(arena.u8.subarray(start / 8, end / 8));
  const memory = hash.digest('hex');
  const journals = system.journals.map(({ entries, length }) => entries.slice(0, length));
  return structuredClone({ memory, machine: state, system: system.state, journals });
}

function runTo(session, step, instructions = Infinity) {
  const { machine } = session.system;
  for (let stop = 'paused'; stop !== 'ended';) {
    const before = machine.state.instructions;
    machine.stepLimit = step;
    machine.instructionLimit = before + instructions;
    stop = session.system.run();
    if (stop === 'paused' && machine.state.instructions < machine.instructionLimit) break;
  }
}

describe.each(CASES)('%s', (name) => {
  test.each([0, 3])('stepping and rewinding reach what running reaches, with seed %i', (seed) => {
    const ran = finish(open(name, { seed }));
    const { steps } = ran.progress();
    const end = stateOf(ran);

    const stepped = finish(open(name, { seed }));
    const stops = [1, 2, 3, 5, 7].map((part) => Math.floor((steps * part) / 8));
    const seen = new Map();
    for (let step = 0; step < steps; step++) {
      stepped.seek(step);
      if (stops.includes(step)) seen.set(step, stateOf(stepped));
    }

    for (const step of [...stops.toReversed(), ...stops]) {
      ran.seek(step);
      expect(stateOf(ran)).toEqual(seen.get(step));
    }
    ran.seek(steps - 1);
    runTo(ran, Infinity);
    expect(stateOf(ran)).toEqual(end);
  });
});

test.each(CASES.slice(0, 5))('%s ends the same however often it is paused', (name) => {
  const whole = finish(open(name));
  const chopped = open(name);
  runTo(chopped, Infinity, 7);
  expect(stateOf(chopped)).toEqual(stateOf(whole));
});

/** Where compiled code ran depends on where the run paused, and that shows in the addresses of frames. */
const shownOf = (session) => ({
  threads: threadsOf(session),
  step: session.system.machine.state.step,
  ns: session.system.state.nowNs,
});

test.each([
  ['never', stateOf],
  ['hot', shownOf],
])(
  'seeking between slices changes nothing, and old snapshots still replay, with the tier %s',
  (tier, stateOf) => {
    const source = `#include <cstdio>
    __global__ void add(int *sums) { for (int i = 0; i < 50; i++) sums[threadIdx.x] += i; }
    int main() {
      int *d, h[64];
      cudaMalloc(&d, sizeof h);
      cudaMemset(d, 0, sizeof h);
      for (int round = 0; round < 300; round++) add<<<1, 64>>>(d);
      cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
      printf("%d\\n", h[63]);
      cudaFree(d);
    }`;
    const undisturbed = finish(start(source, { tier }));
    const disturbed = start(source, { tier });
    while (disturbed.advance(0).state === 'running') disturbed.seek(disturbed.progress().steps >> 1);
    expect(stateOf(disturbed)).toEqual(stateOf(undisturbed));
    expect(disturbed.output().map(({ text }) => text)).toEqual([`${300 * 1225}\n`]);
    for (const session of [disturbed, undisturbed]) session.seek(54_321);
    expect(stateOf(disturbed)).toEqual(stateOf(undisturbed));
  },
);

test('large copies and their snapshots are made in slices, which changes nothing', () => {
  const source = `#include <cstdlib>
    #include <cstring>
    int main() {
      const int bytes = 12 << 20;
      char *h = (char *)malloc(bytes), *d, last;
      memset(h, 7, bytes);
      cudaMalloc(&d, bytes);
      cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
      cudaMemcpy(&last, d + bytes - 1, 1, cudaMemcpyDeviceToHost);
      return last;
    }`;
  const [whole, sliced] = [start(source), start(source)];
  runTo(whole, Infinity);
  let idleSlices = 0;
  while (sliced.progress().state === 'running') {
    const { steps } = sliced.progress();
    sliced.msUntilSnapshot = 0;
    if (sliced.advance(0).steps === steps) idleSlices++;
  }
  expect(idleSlices).toBeGreaterThan(4);
  expect(sliced.progress().outcome.exitCode).toBe(7);
  expect(stateOf(sliced)).toEqual(stateOf(whole));

  const replayed = start(source);
  runTo(replayed, sliced.progress().steps - 3);
  sliced.seek(sliced.progress().steps - 3);
  expect(stateOf(sliced)).toEqual(stateOf(replayed));
});

test('an endless loop can be left, and what ran can be visited', () => {
  const session = start('int main() { for (unsigned long n = 0; ; n++) {} }');
  const { state, steps } = session.advance(0);
  expect(state).toBe('running');
  for (const step of [steps, 1, steps - 1]) {
    expect(session.seek(step).machine[0]).toMatchObject({ kind: 'step', step });
  }
  expect(session.advance(0).steps).toBeGreaterThan(steps);
});

test('typed input is replayed at the point where it was asked for', () => {
  const source =
    '#include <cstdio>\nint main() { int n; while (scanf("%d", &n) == 1) printf("%d\\n", 2 * n); }';
  const session = new Session(compileSource(source).module);
  const ends = [];
  for (const typed of ['4\n', '21\n', null]) {
    expect(finish(session).progress().state).toBe('needs-input');
    ends.push(session.progress().steps);
    session.seek(1);
    session.provideInput(typed);
  }
  expect(finish(session).progress().outcome).toMatchObject({ status: 'ok', exitCode: 0 });
  expect(session.output().map(({ text }) => text)).toEqual(['8\n', '42\n']);
  session.seek(ends[1]);
  expect(session.system.output.length).toBe(1);
});
