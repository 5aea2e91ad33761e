import { expect, test } from 'vitest';
import { traceHazard } from '../../src/engine/hazard-trace';
import { finish, start } from '../support/run';
import { sourceOf } from './support';

function traced(source) {
  const session = finish(start(source));
  const [hazard] = session.progress().hazards;
  const traces = traceHazard(session, hazard);
  const eventsAt = (place) => session.seek(traces[place].step).machine;
  return {
    hazard,
    traces,
    eventsAt,
    lineAt: (place) => eventsAt(place).find(({ kind }) => kind === 'step').span.line,
  };
}

test.each([
  'scan-in-place-with-one-barrier',
  'shared-bins-merged-before-barrier',
  'shared-result-overwritten-by-second-reduction',
  'tiled-matmul-missing-first-barrier',
  'block-totals-added-without-atomic',
  'in-place-stencil-across-blocks',
  'warp-reduction-without-syncwarp',
])('the step found for %s makes the earlier access', (name) => {
  const { hazard, traces, eventsAt, lineAt } = traced(sourceOf(name));
  const { allocation, offset } = hazard.places[0].when;
  expect(traces[0].step).toBeLessThanOrEqual(hazard.step);
  expect(traces[1].step).toBe(hazard.step);
  expect(lineAt(0)).toBe(hazard.otherSpan.line);
  expect(eventsAt(0).flatMap(({ lanes = [] }) => lanes)).toContainEqual(
    expect.objectContaining({ allocation, offset }),
  );
});

test('a race has its values, and the cells that it affects', () => {
  const { hazard, traces } = traced(`__device__ unsigned a[8] = {0, 0, 7, 7};
    __global__ void k() { a[2 + threadIdx.x] = blockIdx.x - 1; }
    int main() { k<<<2, 2>>>(); }`);
  expect(traces).toMatchObject([
    { before: '7', value: '4294967295' },
    { before: '4294967295', value: '0' },
  ]);
  expect(hazard.picture.array).toMatchObject({ length: 8, racing: [2, 3], shown: 2 });
});

test.each([
  ['allocation', 3, 'p[4] = 1;\ndelete[] p;'],
  ['free', 4, 'delete[] p;\np[0] = 1;'],
  ['first free', 4, 'delete[] p;\ndelete[] p;'],
  ['allocation', 3, 'n += p[0];'],
  ['allocation', 4, 'cudaMalloc(&p, 4);\nn++;'],
])('the other place is the %s, on line %i: %j', (name, line, body) => {
  const { hazard, lineAt } = traced(`int main() {\nint n = 4;\nint *p = new int[n];\n${body}\n}`);
  expect(hazard.places[0]).toMatchObject({ name, span: { line } });
  expect(lineAt(0)).toBe(line);
});
