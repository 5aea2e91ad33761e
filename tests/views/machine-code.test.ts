import { describe, expect, test } from 'vitest';
import { createProject } from '../../src/share';
import { layoutGraph } from '../../src/ui/views/code/graph-layout';
import { flow, layoutMachine, tilesIn } from '../../src/ui/views/machine/machine-layout';
import { createEngineApi } from '../../src/worker/api';

const projectOf = (text, settings = {}) => ({
  ...createProject('T', [{ name: 'main.cu', text }], 'toy'),
  ...settings,
});
const outlineOf = (text, settings = {}) => createEngineApi().outline(projectOf(text, settings));

async function run(text, settings = {}) {
  const engine = createEngineApi();
  await engine.start(projectOf(text, settings));
  while (engine.advance());
  return async (moment, view = 'machine', display = {}) => {
    const { step } = await engine.stepOfMoment(moment);
    return (await engine.frame({ step, view, selection: { display } }, false)).scene.view[view];
  };
}

const twoLaunches = (configuration) => `__global__ void fill(int *out, int base) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 3072) out[i] = base + out[i];
}
__global__ void unused() {}
int main() {
  int *d;
  cudaMalloc(&d, 3072 * sizeof(int));
  cudaMemset(d, 0, 3072 * sizeof(int));
  for (int round = 1; round <= 2; round++) fill<<<${configuration}>>>(d, 7 * round);
  cudaDeviceSynchronize();
  cudaFree(d);
}`;

describe('the Machine view', () => {
  test('loads code once, and sends a packet for every launch', async () => {
    const at = await run(twoLaunches('24, 128'));
    expect(await at({ kind: 'start' })).toMatchObject({
      part: 'executable',
      kernels: [{ loaded: false }, { loaded: false }],
    });
    expect(await at({ kind: 'launch', nth: 1 })).toMatchObject({
      part: 'packet',
      sent: { module: true, packet: true },
      kernels: [
        { name: 'fill', loaded: true },
        { name: 'unused', loaded: false },
      ],
      launch: {
        phase: 'queued',
        grid: [24, 1, 1],
        packetBytes: 12,
        args: [{ value: 'd', hue: 'global' }, { value: '7' }],
      },
    });
    expect(await at({ kind: 'launch', nth: 2 })).toMatchObject({
      sent: { module: false, packet: true },
      launch: { args: [{ value: 'd' }, { value: '14' }] },
    });
  });

  test('puts blocks on SMs, wave after wave', async () => {
    const at = await run(twoLaunches('24, 128'));
    const first = await at({ kind: 'kernel-start' });
    expect(first.launch).toMatchObject({ counts: { done: 0, resident: 8, waiting: 16 }, wave: 1, waves: 3 });
    expect(first.sms.map(({ places }) => places.map(({ index }) => index))).toEqual([
      [0, 4],
      [1, 5],
      [2, 6],
      [3, 7],
    ]);
    const late = await at({ kind: 'device', launch: 1, block: 23, line: 3, column: 17 });
    expect(late).toMatchObject({
      part: 'sms',
      fetched: 'global',
      launch: { wave: 3, counts: { waiting: 0 } },
    });
    expect(late.sms[late.sm].places.find(({ focused }) => focused).index).toBe(23);
    const end = await at({ kind: 'kernel-end' });
    expect(end.launch).toMatchObject({
      phase: 'finished',
      counts: { done: 24 },
      traffic: { sectors: (2 * 3072 * 4) / 32 },
    });
  });

  test.each([
    ['300, 32', {}, 'Blocks', 32],
    ['300, 1024', {}, 'Warps', 2],
    ['300, 32, 40000', {}, 'Shared', 5],
    ['300, 256', { registers: { fill: 128 } }, 'Registers', 2],
  ])('finds what limits <<<%s>>> on the H100', async (configuration, settings, limit, blocksPerSm) => {
    const { sms, launch } = await (
      await run(twoLaunches(configuration), { gpu: 'h100', ...settings })
    )({ kind: 'kernel-start' });
    expect(launch.resources.filter(({ limiting }) => limiting).map(({ name }) => name)).toEqual([limit]);
    expect(launch.blocksPerSm).toBe(blocksPerSm);
    expect(sms).toHaveLength(132);
    expect(sms.reduce((sum, { resident }) => sum + resident, 0)).toBe(Math.min(300, 132 * blocksPerSm));
  });

  test('shows a kernel that the driver loaded from PTX', async () => {
    const at = await run(`#include <cuda.h>
      const char *ptx = ".version 8.0\\n.target sm_75\\n.address_size 64\\n.visible .entry nop(.param .u32 n) { ret; }";
      int main() {
        CUcontext context; CUmodule module; CUfunction nop; int n = 1; void *args[] = {&n};
        cuInit(0); cuDevicePrimaryCtxRetain(&context, 0); cuCtxSetCurrent(context);
        cuModuleLoadData(&module, ptx); cuModuleGetFunction(&nop, module, "nop");
        cuLaunchKernel(nop, 3, 1, 1, 32, 1, 1, 0, 0, args, 0); cuCtxSynchronize();
      }`);
    expect((await at({ kind: 'kernel-start' })).launch).toMatchObject({
      kernel: 'nop',
      grid: [3, 1, 1],
      args: [{ name: 'n' }],
    });
  });

  test('says why a launch was refused', async () => {
    const wide = await (await run(twoLaunches('1, 2048')))({ kind: 'end' });
    expect(wide).toMatchObject({ launch: undefined, refusal: expect.stringContaining('2,048 threads') });
    const old = await (await run(twoLaunches('1, 1'), { targets: ['sm_75'] }))({ kind: 'end' });
    expect(old).toMatchObject({ load: 'fails', images: [{ code: 'sm_75', used: false }] });
  });

  test.each([
    [390, 520],
    [640, 400],
    [944, 600],
    [928, 372],
  ])('keeps its boxes apart at %i by %i', (width, height) => {
    const { path, sm, caches, height: total } = layoutMachine({ width, height }, 2);
    const boxes = [
      path.fatBinary,
      path.hostCode,
      path.module,
      path.packet,
      path.scheduler,
      path.sms,
      sm,
      caches,
    ].filter(Boolean);
    for (const [index, a] of boxes.entries()) {
      expect(a.width > 80 && a.x >= 0 && a.x + a.width <= width && a.y + a.height <= total).toBe(true);
      for (const b of boxes.slice(index + 1))
        expect(
          a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y,
        ).toBe(true);
    }
  });

  test('fits tiles and words to their room', () => {
    const tiles = tilesIn({ x: 0, y: 0, width: 120, height: 110 }, 132);
    expect(tiles.at(-1)).toMatchObject({ x: 110, y: 100 });
    const lines = flow(
      ['ab, ', 'cd, ', 'efghijklmn, ', 'o'].map((text) => ({ text })),
      8,
      2,
    );
    expect(lines.map((line) => line.map(({ text }) => text).join(''))).toEqual(['ab, cd, ', 'efghijk…']);
  });
});

function edgesOf({ nodes, edges }) {
  const label = (key) => nodes.filter((node) => node.key === key).map(({ side, name }) => `${side} ${name}`);
  return edges
    .map(({ from, to, kind, problem }) => [label(from), kind, label(to), problem?.severity].join(' ').trim())
    .sort();
}

const BOTH = `#define TWICE(x) (2 * (x))
__host__ __device__ int f(int x) {
#ifdef __CUDA_ARCH__
  return TWICE(x);
#else
  return x;
#endif
}
template <class T> __global__ void k(char c, T *out, int n) { *out = f(n) + out[1]; }
int main() {
  int *d;
  cudaMalloc(&d, 8);
  cudaMemset(d, 0, 8);
  k<int><<<dim3(1, 1), 32 >> 5>>>('a', d, f(3));
  cudaFree(d);
}`;

describe('the Code view', () => {
  test('has a copy of a function for both sides on each, with each side’s text', async () => {
    const outline = await outlineOf(BOTH, { gpu: 't4' });
    expect(edgesOf(outline)).toEqual([
      'device k call device f',
      'host main call host f',
      'host main launch device k',
    ]);
    const { lines } = outline.functions.find(({ name }) => name === 'f');
    expect(lines.filter(({ host, device }) => host !== device)).toMatchObject([
      { line: 4, host: undefined, device: '  return (2 * (x));' },
      { line: 6, host: '  return x;', device: undefined },
    ]);
    expect(outline.arch).toBe(750);
  });

  test.each([
    ['int h() { return 1; } __global__ void k() { h(); }', 'device k call host h error'],
    ['int h() { return 1; } __host__ __device__ int b() { return h(); }', 'device b call host h warning'],
    ['__device__ int d() { return 1; } int h() { return d(); }', 'host h call device d error'],
    ['__global__ void k() {} void h() { k(); }', 'host h call device k error'],
    ['__device__ void d() {} void h() { d<<<1, 1>>>(); }', 'host h launch device d error'],
    ['int g; __global__ void k() { g = 1; }', 'device k use host g error'],
    ['void h() { __syncthreads(); }', 'host h call device __syncthreads error'],
  ])('draws the forbidden edge of %s', async (text, edge) => {
    expect(edgesOf(await outlineOf(`${text}\nint main() {}`))).toContain(edge);
  });

  test('takes a launch apart, with its arguments aligned', async () => {
    expect((await outlineOf(BOTH)).launches).toMatchObject([
      {
        kernel: 'k<int>',
        configuration: ['dim3(1, 1)', '32 >> 5'],
        packetBytes: 20,
        args: [
          { declaration: 'char c', offset: 0, size: 1 },
          { declaration: 'int *out', text: 'd', offset: 8 },
          { text: 'f(3)', offset: 16, size: 4 },
        ],
      },
    ]);
  });

  test('says what each GPU does with a build', async () => {
    const { targets } = await outlineOf('int main() {}', { targets: ['sm_80', 'compute_90'] });
    expect(targets.build.map(({ result }) => result)).toEqual([
      'fails',
      'loads',
      'loads',
      'compiles',
      'compiles',
    ]);
  });

  test('marks the access that a step made', async () => {
    const at = await run(twoLaunches('1, 32'));
    const marked = async (part) => {
      const { listing } = await at({ kind: 'device', line: 3, column: 17, part }, 'code', {
        pane: 'instructions',
      });
      return listing.lines
        .flatMap(({ instructions }) => instructions)
        .filter(({ mark }) => mark === 'access');
    };
    expect(await marked(0)).toMatchObject([{ text: expect.stringContaining('load.i32') }]);
    expect(await marked(1)).toMatchObject([{ text: expect.stringContaining('store.i32') }]);
  });

  test('draws recursion and shared callees once in full', async () => {
    const outline = await outlineOf(
      'int a(int n) { return n ? a(n - 1) : 0; } int b() { return a(1); } int main() { return a(2) + b(); }',
    );
    const { cards } = layoutGraph(outline, { x: 0, y: 0, width: 900, height: 100 });
    expect(cards.map(({ node, repeated }) => node.name + (repeated ? ' again' : ''))).toEqual([
      'main',
      'a',
      'a again',
      'b',
      'a again',
    ]);
  });

  test('survives every cut of a program', async () => {
    for (let length = 0; length < BOTH.length; length += 23)
      expect((await outlineOf(BOTH.slice(0, length))).nodes.length).toBeLessThan(5);
  });
});
