import { expect, test } from 'vitest';
import { HELPERS, runMain } from './support';

const PAGE = 65536;
const KERNELS = `${HELPERS} __device__ int sink; __global__ void look(int *p) { sink = *p; }`;

/** `p` has four pages, all written by the host. Gives each move as its name and its pages. */
function run(body) {
  const { timeline, launches } = runMain(
    `int *p; cudaMallocManaged(&p, ${4 * PAGE}); memset(p, 0, ${4 * PAGE});
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    #define LOOK(page) look<<<1, 1>>>(p + page * ${PAGE / 4}); cudaDeviceSynchronize();
    ${body}
    cudaFree(p);`,
    KERNELS,
  );
  const moves = timeline
    .filter(({ kind }) => kind === 'migration')
    .map(({ name, bytes }) => `${name} ${bytes / PAGE}`);
  return { moves, launches };
}

test('only the pages that a side touches move, and only once', () => {
  expect(run('LOOK(1) LOOK(1) p[0]++; p[16384]++; LOOK(1)').moves).toEqual([
    'pages to the device 1',
    'pages to the host 1',
    'pages to the device 1',
  ]);
});

test('a prefetch spares the kernel its faults', () => {
  const [faulting, prefetched] = [
    run('LOOK(0)'),
    run(`cudaMemPrefetchAsync(p, ${4 * PAGE}, gpu, 0); LOOK(0)`),
  ];
  expect(prefetched.moves).toEqual(['Prefetch 4']);
  expect(prefetched.launches[0].durationNs).toBeLessThan(faulting.launches[0].durationNs / 5);
});

test('read-mostly pages stay on both sides until one writes', () => {
  const advice = `cudaMemAdvise(p, ${4 * PAGE}, cudaMemAdviseSetReadMostly, gpu);`;
  expect(run(`${advice} LOOK(0) printf("%d", *p); LOOK(0)`).moves).toHaveLength(1);
  expect(run(`${advice} LOOK(0) *p = 1; LOOK(0)`).moves).toEqual([
    'pages to the device 1',
    'pages to the device 1',
  ]);
});
