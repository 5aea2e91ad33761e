import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CellMap } from '../../src/engine/scene/cell-map';
import { selectionSchema, storedSelection } from '../../src/engine/scene/selection-schema';
import { describeCell, elementOf } from '../../src/ui/views/memory/cell-words';
import { foldRounds } from '../../src/ui/views/warps/fold-rounds';
import { explore, kernel } from './stepping';

const buffer = ({ host, global, others }, name) =>
  [host, global, ...others].flatMap(({ buffers }) => buffers).find((each) => each.name === name);
const endOfKernel = (run) => run.session.system.launches.entries[0].endStep;

test('every element shown lies in exactly the cell that the page names it by', () => {
  const sizes = [
    fc.integer({ min: 1, max: 3000 }),
    fc.option(fc.integer({ min: 1, max: 90 }), { nil: undefined }),
    fc.integer({ min: 4, max: 600 }),
    fc.nat(2),
    fc.nat(),
  ];
  const property = fc.property(...sizes, (count, width, mostCells, zoom, pick) => {
    const plan = {
      rowLength: width && Math.min(width, count),
      channels: 1,
      mostCells,
      zoom,
      around: pick % count,
    };
    const map = new CellMap({ count, elementBytes: 4 }, plan);
    const firsts = new Map();
    let misplaced = 0;
    map.eachRun((cell, first, length) => {
      if (!firsts.has(cell)) firsts.set(cell, first);
      if (map.cellAt(first * 4) !== cell || map.cellAt((first + length) * 4 - 1) !== cell) misplaced++;
    });
    expect([misplaced, firsts.size, map.cells <= mostCells]).toEqual([0, map.cells, true]);
    expect([...firsts].every(([cell, first]) => elementOf(map, cell) === first)).toBe(true);
    expect(map.cellAt(plan.around * 4)).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

describe('shapes', () => {
  const run = explore(`
#define WIDTH 30
#define HEIGHT 20
struct Body { char tag; double mass; };
__global__ void paint(uchar4 *image, float *depth, Body *bodies) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x >= WIDTH || y >= HEIGHT) return;
  image[y * WIDTH + x] = make_uchar4(x, y, 7, 255);
  depth[y * WIDTH + x] = x - y;
  if (x + y == 0) bodies[1].mass = 2.5;
}
int main() {
  uchar4 *image; float *depth; Body *bodies; cudaArray_t texels;
  cudaMalloc(&image, WIDTH * HEIGHT * 4); cudaMalloc(&depth, WIDTH * HEIGHT * 4); cudaMalloc(&bodies, 3 * sizeof(Body));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&texels, &format, 4, 2);
  paint<<<dim3(2, 2), dim3(16, 16)>>>(image, depth, bodies);
  cudaDeviceSynchronize();
  cudaFree(image); cudaFree(depth); cudaFree(bodies); cudaFreeArray(texels);
}`);
  const at = (display, more) => run.memory(endOfKernel(run), { display, ...more });

  test('a flat allocation takes its width from the launch and the source, and bytes become pixels', () => {
    expect(buffer(at(), 'depth')).toMatchObject({ shape: 'matrix', columns: 30 });
    const image = buffer(at(), 'image');
    expect(image).toMatchObject({ shape: 'image', columns: 30 });
    expect([...image.paint.rgba.subarray(4 * 65, 4 * 66)]).toEqual([5, 2, 7, 255]);
  });

  test('a struct has a cell for each member, and a texture has the type of its texels', () => {
    expect(buffer(at(), 'bodies')).toMatchObject({
      members: ['tag', 'mass'],
      values: ['', '', '', '2.5', '', ''],
    });
    expect(describeCell(buffer(at(), 'bodies'), 3)).toBe('bodies[1].mass = 2.5');
    expect(buffer(at(), 'texels')).toMatchObject({ type: 'float[2][4]', columns: 4 });
  });

  test('a display names its buffers, and one that names nothing is ignored', () => {
    const display = {
      buffers: { depth: { shape: 'heat', columns: 60 }, bodies: { shape: 'image' } },
      only: ['bodies'],
      open: 'depth',
    };
    const memory = at(display, { cell: { buffer: 'depth', index: 31 } });
    expect(memory.open).toMatchObject({
      columns: 60,
      chosen: 31,
      paint: { kind: 'value', low: -19, high: 29 },
    });
    expect(memory.global.buffers.map(({ name, shape }) => [name, shape])).toEqual([
      ['depth', 'heat'],
      ['bodies', 'struct'],
    ]);
    expect(at({ only: ['missing'] }).global).toMatchObject({ buffers: [], hidden: true });
    expect(at({ open: 'constructor' }, { cell: { buffer: 'missing', index: 0 } })).toEqual(at());
  });
});

describe('owners, counts and trails', () => {
  const run = explore(
    kernel('for (int i = blockIdx.x * 32 + t; i < 128; i += 64) out[i] = in[i / 2];', '2, 32'),
  );
  const figures = (colour, name, step = endOfKernel(run)) => [
    ...buffer(run.memory(step, { display: { colour } }), name).paint.figures,
  ];

  test('a grid-stride loop gives each thread every 64th element, and shared reads have no owner', () => {
    expect(figures('owner', 'd_out').slice(0, 129)).toEqual([
      ...Array.from({ length: 128 }, (_, i) => i % 64),
      NaN,
    ]);
    expect(figures('owner', 'd_in').slice(62, 65)).toEqual([-1, -1, NaN]);
  });

  test('counts grow with the steps', () => {
    const total = (step) => figures('reads', 'd_in', step).reduce((sum, count) => sum + count);
    expect([total(run.stepOf(/ reads /)), total(endOfKernel(run))]).toEqual([32, 128]);
  });

  test('a chosen thread shows all that it read and wrote', () => {
    const memory = run.memory(endOfKernel(run), { lane: 5, warp: { block: 1, warp: 0 } });
    expect(buffer(memory, 'd_in').trail).toEqual({ read: [18, 50], written: [] });
    expect(buffer(memory, 'd_out').trail).toEqual({ read: [], written: [37, 101] });
    expect(memory.coverage.whole).toBe(true);
  });

  test('a long launch is gathered while its step is asked for, and then holds at every step', () => {
    const long = explore(kernel('for (int i = 0; i < 12000; i++) out[i % 2] = i;', '1, 1'));
    const end = endOfKernel(long);
    const scene = (step) => long.scene(step, 'memory', { display: { colour: 'writes' } });
    const counts = ({ view }) => [...buffer(view.memory, 'd_out').paint.figures.slice(0, 2)];
    let latest = scene(end);
    expect(latest.view.memory.coverage).toMatchObject({
      whole: false,
      text: expect.stringContaining('replaying the rest'),
    });
    while (latest.unfinished) latest = scene(end);
    expect([latest.view.memory.coverage.whole, counts(latest)]).toEqual([true, [6000, 6000]]);
    const earlier = scene(end - 9000);
    const lastStored = Math.max(
      ...[0, 1].map((index) =>
        Number(
          long.memory(end - 9000, { probe: { buffer: buffer(earlier.view.memory, 'd_out').key, index } })
            .global.buffers[1].probed.value,
        ),
      ),
    );
    expect(counts(earlier)[0] + counts(earlier)[1]).toBe(lastStored + 1);
    expect(counts(scene(end))).toEqual([6000, 6000]);
  });

  test('bins count every lane, whether or not a warp lies within one', () => {
    const binned =
      explore(`__global__ void k(char *a) { a[blockIdx.x * 4000 + threadIdx.x * (blockIdx.x + 1) + 40] = 1; }
int main() { char *a; cudaMalloc(&a, 1 << 19); k<<<9, 64>>>(a); cudaDeviceSynchronize(); cudaFree(a); }`);
    const { paint, elementsPerCell } = buffer(
      binned.memory(endOfKernel(binned), { display: { colour: 'writes' } }),
      'a',
    );
    const expected = new Float64Array(paint.figures.length);
    for (let block = 0; block < 9; block++)
      for (let thread = 0; thread < 64; thread++)
        expected[Math.floor((block * 4000 + thread * (block + 1) + 40) / elementsPerCell)]++;
    expect([elementsPerCell, paint.figures]).toEqual([128, expected]);
  });
});

test('atomics queue at their cells', () => {
  const run = explore(kernel('if (t < 5) atomicAdd(&in[t % 2], 10.f);'));
  expect(run.memory(run.stepOf(/atomically/)).closeUp.queues).toEqual([
    { element: 'd_in[0]', before: '0', after: '30', lanes: [0, 2, 4] },
    { element: 'd_in[1]', before: '1', after: '21', lanes: [1, 3] },
  ]);
});

test('managed pages move to whoever touches them, pinned ones stay, and a host pointer is out of reach', () => {
  const run = explore(`
__global__ void touch(char *managed, char *pinned, char *own) { char c = pinned[0]; managed[70000] = c; }
int main() {
  char *managed, *pinned, own[4];
  cudaMallocManaged(&managed, 3 << 16); cudaMallocHost(&pinned, 4);
  managed[0] = managed[70000] = pinned[0] = 1;
  touch<<<1, 1>>>(managed, pinned, own);
  cudaDeviceSynchronize();
  char back = managed[70000];
  cudaFree(managed); cudaFreeHost(pinned);
}`);
  const read = run.memory(run.stepOf(/pinned on the host: 1 sector crosses the bus/));
  expect([read.bus.crossing, buffer(read, 'pinned').pages]).toEqual(['access', ['host']]);
  expect(read.registers.variables.slice(0, 3).map(({ target }) => target.unreachable)).toEqual([
    false,
    false,
    true,
  ]);
  expect(run.memory(run.stepOf(/page fault to bring that/)).closeUp).toMatchObject({
    homes: ['host', 'device', 'nowhere'],
    moved: [1],
    to: 'device',
  });
  expect(run.memory(run.stepOf(/bring it back/)).closeUp).toMatchObject({
    homes: ['host', 'host', 'nowhere'],
    to: 'host',
  });
  expect(run.sentence(endOfKernel(run))).toMatch(/µs of it on page faults/);
});

test('an event links its record to the work that waits for it, and timing events get a bracket', () => {
  const run = explore(`
#include <cstdio>
__global__ void first() {}
__global__ void second() {}
int main() {
  cudaStream_t a, b; cudaEvent_t ready, start, stop; float ms;
  cudaStreamCreate(&a); cudaStreamCreate(&b); cudaEventCreate(&ready); cudaEventCreate(&start); cudaEventCreate(&stop);
  cudaEventRecord(start, a);
  first<<<11, 32, 0, a>>>();
  cudaEventRecord(ready, a);
  cudaStreamWaitEvent(b, ready);
  second<<<1, 32, 0, b>>>();
  cudaEventRecord(stop, a);
  cudaDeviceSynchronize();
  cudaEventElapsedTime(&ms, start, stop);
  printf("%.0f", ms * 1e6);
}`);
  const { bars, links, brackets, depths, period, gpuNs } = run.scene(0, 'timeline', { period: 'gpu' }).view
    .timeline;
  const [first, second] = bars.filter(({ kind }) => kind === 'kernel');
  expect(links).toMatchObject([{ fromStream: 1, toStream: 2, toNs: second.startNs }]);
  expect(links[0].fromNs).toBeGreaterThanOrEqual(first.endNs);
  expect(first.blocks.count).toBe(11);
  expect(Math.abs(brackets[0][1] - brackets[0][0] - Number(run.session.output()[0].text))).toBeLessThan(64);
  expect(depths.at(-1)[1]).toBe(0);
  expect(period[0] < gpuNs[0] && period[1] > gpuNs[1]).toBe(true);
});

test('like rounds of a loop fold, but never the present one', () => {
  const trace = Array.from({ length: 20 }, (_, index) => ({
    step: index,
    line: 3 + (index % 2),
    mask: index < 16 ? -1 : 1,
    round: index % 2 ? undefined : `k = ${index / 2}`,
  }));
  const rounds = foldRounds(trace, 9).flatMap(({ round }) => round ?? []);
  expect(rounds).toEqual(['k = 0', '×3', 'k = 4', '×2', 'k = 7', 'k = 8', 'k = 9']);
});

test('a stored selection names its cell as the source does, and is checked when read', () => {
  const stored = storedSelection({
    cell: { buffer: '17', name: 'd_in', index: 3 },
    probe: { buffer: '17', index: 0 },
    period: 'gpu',
  });
  expect(selectionSchema.parse(JSON.parse(JSON.stringify(stored)))).toEqual({
    cell: { buffer: 'd_in', index: 3 },
    period: 'gpu',
  });
  expect(selectionSchema.safeParse({ display: { buffers: { a: { columns: 0 } } } }).success).toBe(false);
});
