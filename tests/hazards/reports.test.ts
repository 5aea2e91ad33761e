import { expect, test } from 'vitest';
import { compareSchedules } from '../../src/ui/views/hazard/compare-schedules';
import { hazardsOf } from './support';

test('one missing barrier between two tiles is one report, and one fix', () => {
  const hazards = hazardsOf(`__device__ int out[64];
    __global__ void k() {
      __shared__ int a[64], b[64];
      a[threadIdx.x] = 1;
      b[threadIdx.x] = 2;
      out[threadIdx.x] = a[63 - threadIdx.x] * b[63 - threadIdx.x];
    }
    int main() { k<<<1, 64>>>(); }`);
  expect(hazards).toMatchObject([{ kind: 'shared-race', fix: { edits: [{ span: { line: 6 } }] } }]);
});

test('bugs that have nothing in common stay apart', () => {
  const hazards = hazardsOf(`__device__ int total, few[4];
    __global__ void k() {
      total += 1;
      few[threadIdx.x] = 0;
    }
    int main() { k<<<1, 8>>>(); }`);
  expect(hazards.map(({ kind }) => kind)).toEqual(['global-race', 'out-of-bounds']);
});

test.each([
  ['int h[4] = {};', 4, 'this copy fills only 4 of its 16 bytes'],
  ['int h[4];', 16, 'its values came by this copy, from `h`'],
])('a never-written value names the copy that it came by: %s', (declaration, bytes, text) => {
  const [{ notes }] = hazardsOf(`__global__ void k(int *a) { a[3]++; }
    int main() { ${declaration} int *d; cudaMalloc(&d, 16);
      cudaMemcpy(d, h, ${bytes}, cudaMemcpyHostToDevice);
      k<<<1, 1>>>(d); cudaFree(d); }`);
  expect(notes).toContainEqual({ span: expect.objectContaining({ line: 3 }), text });
});

test('schedules are called wrong only against a fixed program that ran clean', () => {
  const trial = (seed, parts, hazards = 1) => ({
    seed,
    output: '',
    finished: true,
    hazards,
    arrays: [{ name: 'a', length: 2, parts }],
  });
  const verdicts = (fixed) =>
    compareSchedules([trial(0, [1, 5]), trial(1, [1, 2])], fixed).rows.map(({ verdict }) => verdict);
  expect(verdicts(trial(0, [1, 2], 0))).toEqual(['1 of 2 wrong', 'right, by luck']);
  expect(verdicts(trial(0, [1, 2], 1))).toEqual(['', '1 of 2 differ']);
});

test.each([
  ['k<<<1, 2048>>>();', '<<<(n + 255) / 256, 256>>>'],
  ['k<<<100 / 256, 256>>>();', 'rounds down'],
  ['int a, b = 0; cudaMemcpy(&a, &b, 4, cudaMemcpyHostToDevice);', 'destination comes first'],
])('a failed call says how to cure it: %s', (call, cure) => {
  const [{ help }] = hazardsOf(`__global__ void k() {}\nint main() { ${call} }`);
  expect(help).toContain(cure);
});
