import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chromeTrace, countsCsv, measure, profileLaunch, profileRun } from '../../src/engine/profile';
import { finish, start } from '../support/run';
import { INDEX, runWith, STRIDED } from './support';

test("a kernel's lines add up to what Nsight Compute counted", () => {
  const read = (ending) =>
    readFileSync(new URL(`../conformance/counters/shared-halo.${ending}`, import.meta.url), 'utf8');
  const session = finish(start(read('cu')));
  JSON.parse(read('json')).launches.forEach(({ counters: { warps, ...recorded } }, index) => {
    expect(measure(session, { metric: 'warps', launch: index + 1 })).toBe(warps);
    for (const [metric, value] of Object.entries(recorded))
      expect(measure(session, { metric, launch: index + 1, line: [1, 999] }), metric).toBe(value);
  });
});

test('launches of one kernel are summed, and can be told apart', () => {
  const { session, profile, lineOf } = runWith(
    STRIDED,
    'copy<<<2, 64>>>(a, b, 1); copy<<<4, 64>>>(a, b, 8);',
  );
  const load = { metric: 'globalLoadSectors', kernel: 'copy', line: lineOf('in[i') };
  expect([1, 2, undefined, 3].map((launch) => measure(session, { ...load, launch }))).toEqual([
    16,
    256,
    272,
    undefined,
  ]);
  expect(measure(session, { ...load, metric: 'efficiency', launch: 2 })).toBe(1 / 8);
  expect(measure(session, { ...load, line: lineOf('out[i]') })).toBe(0);
  expect(measure(session, { ...load, kernel: 'other' })).toBeUndefined();

  const [kernel] = profile.kernels;
  expect(kernel).toMatchObject({ name: 'copy', launches: 2, figures: { threads: { value: 384 } } });
  const { lines } = profileLaunch(session, kernel.id, kernel.listed[1].id);
  expect(lines.find(({ line }) => line === load.line).badges).toEqual([
    { text: '32 sectors', hue: 'global', fraction: 1 / 8 },
  ]);
});

test('each kind of count has its badge, on its own line', () => {
  const { profile, lineOf } = runWith(
    `__constant__ float table[32];
    __global__ void all(float *out) {
      __shared__ float tile[128];
      int t = threadIdx.x;
      tile[4 * t] = 1;
      float x = table[0];
      x += table[t % 4];
      if (t < 16)
        x *= x;
      atomicAdd(out, x);
    }`,
    'all<<<1, 32>>>(a);\ncudaMemcpy(h, a, 2048, cudaMemcpyDeviceToHost);',
  );
  const badge = (text) =>
    profile.lines.find(({ line }) => line === lineOf(text)).badges.map((each) => each.text);
  expect(['tile[4', 'table[0]', 'table[t', 'x *= x', 'atomicAdd', 'cudaMemcpy('].flatMap(badge)).toEqual([
    '4-way conflict',
    'broadcast',
    '4 addresses',
    '16 of 32 lanes',
    '32-way atomic',
    '2 KB over the bus',
  ]);
});

test('pages are counted on the line that faults, on either side', () => {
  const { session, profile, lineOf } = runWith(
    `__global__ void touch(float *m) {\n m[threadIdx.x << 14] += 1;\n}`,
    `float *m; cudaMallocManaged(&m, 4 << 16);
    for (int p = 0; p < 4; p++) m[p << 14] = 1;
    touch<<<1, 4>>>(m); cudaDeviceSynchronize();
    h[0] = m[0];
    cudaFree(m);`,
  );
  const pages = (text) => measure(session, { metric: 'migratedPages', line: lineOf(text) });
  expect(['p << 14', '+= 1', 'h[0] ='].map(pages)).toEqual([0, 4, 1]);
  expect(measure(session, { metric: 'busBytes' })).toBe(5 << 16);
  expect(profile.kernels[0].verdict.map(({ text }) => text).join('')).toContain('page faults');
});

test('totals stay exact once the timeline merges, and are the same after going back', () => {
  const { session, profile } = runWith(
    `__global__ void bump(float *a) { a[0] += 1; }`,
    'for (int k = 0; k < 3500; k++) { bump<<<1, 1>>>(a); cudaMemcpy(h, a, 4, cudaMemcpyDeviceToHost); }',
  );
  expect(session.system.timeline.entries.some(({ count }) => count > 1)).toBe(true);
  expect(profile.figures).toMatchObject({
    launches: { value: 3500 },
    bytesToHost: { value: 14_000 },
    globalStoreRequests: { value: 3500 },
  });
  session.seek(300);
  session.seek(900);
  expect(profileRun(session)).toEqual(profile);
});

test('registers that the user gives decide occupancy, and whether the launch fits', () => {
  const launch = (registers, threads) =>
    runWith(
      STRIDED,
      `copy<<<1, ${threads}>>>(a, b, 1); printf("%s", cudaGetErrorName(cudaGetLastError()));`,
      { registers },
    );
  expect(launch({}, 256).profile.kernels[0].occupancy).toMatchObject({
    blocksPerSm: 8,
    registersGiven: false,
  });
  expect(launch({ copy: 128 }, 256).profile.kernels[0].occupancy).toMatchObject({
    blocksPerSm: 2,
    limitedBy: 'registers',
    registersGiven: true,
  });
  expect(launch({ copy: 128 }, 1024).session.output()[0].text).toBe('cudaErrorLaunchOutOfResources');
});

test('the trace has a slice for each entry, none overlapping on a row, and an arrow to each piece of GPU work', () => {
  const { session } = runWith(
    STRIDED,
    'copy<<<2, 64>>>(a, b, 1); cudaMemcpy(h, b, 64, cudaMemcpyDeviceToHost);',
  );
  const { traceEvents } = JSON.parse(chromeTrace(session));
  const slices = traceEvents.filter(({ ph }) => ph === 'X');
  expect(slices).toHaveLength(session.system.timeline.entries.length);
  for (const [index, slice] of slices.entries()) {
    const next = slices.slice(index + 1).find(({ tid }) => tid === slice.tid);
    if (next) expect(next.ts).toBeGreaterThanOrEqual(slice.ts + slice.dur - 1e-6);
  }
  const kernel = slices.find(({ cat }) => cat === 'kernel');
  expect(kernel).toMatchObject({ name: 'copy', args: { grid: '2,1,1', block: '64,1,1' } });
  expect(kernel.dur * 1000).toBeCloseTo(session.system.launchesInOrder()[0].durationNs, -1);
  expect(traceEvents.filter(({ ph }) => ph === 'f')).toHaveLength(4);
});

test('the CSV has rows by kernel, line and launch, and source stays text', () => {
  const { session } = runWith(
    `__global__ void bump(float *a) {\n${INDEX}\n++a[i];\n}`,
    'bump<<<1, 64>>>(a); bump<<<1, 64>>>(a);',
  );
  const [heading, ...rows] = countsCsv(session)
    .trim()
    .split('\r\n')
    .map((row) => row.split(','));
  const sectors = (row) => row[heading.indexOf('globalLoadSectors')];
  expect(heading).toContain('kernelNs (modelled)');
  expect(rows.filter(([scope]) => scope !== 'line').map((row) => [row[0], row[2], sectors(row)])).toEqual([
    ['kernel', '', '16'],
    ['launch', '1', '8'],
    ['launch', '2', '8'],
  ]);
  expect(sectors(rows.find((row) => row[5] === `"'++a[i];"`))).toBe('16');
});
