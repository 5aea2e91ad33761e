import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../src/ui/examples';
import { layoutMemory } from '../../src/ui/views/memory/memory-layout';
import { MemoryView } from '../../src/ui/views/memory/MemoryView';
import { TimelineView } from '../../src/ui/views/timeline/TimelineView';
import { WarpsView } from '../../src/ui/views/warps/WarpsView';
import { explore } from './stepping';

const CROWDED = `
__constant__ float weights[4];
__global__ void a_kernel_with_a_very_long_name(int *a_parameter_with_a_long_name) {
  __shared__ int first[8][8], second[600];
  int own[3] = {};
  first[0][threadIdx.x] = second[threadIdx.x] = own[1] + weights[0] + *a_parameter_with_a_long_name;
}
int main() {
  int *buffers[14], one[1] = {}, host_array_with_a_long_name[5000];
  for (int i = 0; i < 14; i++) { cudaMalloc(&buffers[i], 16 << i); cudaMemset(buffers[i], 0, 16); }
  a_kernel_with_a_very_long_name<<<dim3(3, 2, 2), 8>>>(buffers[13]);
  for (int i = 0; i < 14; i++) cudaFree(buffers[i]);
}`;

const PROGRAMS = [
  ...EXAMPLES.map(({ id, text }) => [id, text]),
  ['many buffers', CROWDED],
  ['no kernel', 'int main() { int a[3] = {1, 2, 3}; return a[0] - 1; }'],
];

const SLACK = 0.01;
const overlap = (a, b) =>
  a.x + SLACK < b.x + b.width &&
  b.x + SLACK < a.x + a.width &&
  a.y + SLACK < b.y + b.height &&
  b.y + SLACK < a.y + a.height;
const within = (inner, outer) =>
  inner.x + SLACK >= outer.x &&
  inner.y + SLACK >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width + SLACK &&
  inner.y + inner.height <= outer.y + outer.height + SLACK;
const apart = (boxes) => boxes.every((a, index) => boxes.slice(index + 1).every((b) => !overlap(a, b)));

/** Both ends, and steps spread over the first kernel. */
function someSteps({ steps, session }) {
  const [launch = { startStep: 0, endStep: steps }] = session.system.launches.entries;
  const inKernel = [0, 0.05, 0.2, 0.4, 0.6, 0.8, 1].map(
    (share) => launch.startStep + Math.round(share * (launch.endStep - launch.startStep)),
  );
  return [0, 1, ...inKernel, steps - 1, steps];
}

describe.each(PROGRAMS)('%s', (_, text) => {
  test('regions, buffers and variables keep apart and inside their frames', () => {
    const run = explore(text);
    for (const step of someSteps(run)) {
      for (const width of [366, 600, 920, 1400]) {
        const memory = run.memory(step);
        const offered = { x: 20, y: 12, width, height: 290 };
        const { regions, stack, thread, height } = layoutMemory(memory, offered, width === 1400);
        const box = { ...offered, height };
        const frames = [...regions.map((region) => region.box), ...(thread ? [thread.box] : [])];
        const pills = [stack, thread?.frame].flatMap(
          (frame) => frame?.variables.map((pill) => pill.box) ?? [],
        );
        const slots = regions.flatMap(({ buffers }) => buffers.map(({ slot }) => slot));
        const where = `step ${step}, width ${width}`;
        expect(apart(frames) && frames.every((frame) => within(frame, box)), where).toBe(true);
        expect(apart([...pills, ...slots]), where).toBe(true);
        expect(
          regions.every((region) => region.buffers.every(({ slot }) => within(slot, region.box))),
          where,
        ).toBe(true);
      }
    }
  });

  test('every view draws, with no broken number or negative size', () => {
    const run = explore(text);
    for (const step of someSteps(run)) {
      for (const [name, View] of Object.entries({
        memory: MemoryView,
        warps: WarpsView,
        timeline: TimelineView,
      })) {
        const props = {
          ...run.scene(step, name).view,
          step,
          size: [
            { width: 640, height: 560 },
            { width: 376, height: 480 },
            { width: 860, height: 360 },
          ][step % 3],
          selection: { lane: 31 },
        };
        const markup = renderToStaticMarkup(createElement(View, props));
        expect(markup).toContain('<text');
        expect(
          markup.match(/(NaN|Infinity|undefined|(width|height|rx?)="-)/)?.[0],
          `${name}, step ${step}`,
        ).toBeUndefined();
      }
    }
  });
});
