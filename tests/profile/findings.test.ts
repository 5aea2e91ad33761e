import { expect, test } from 'vitest';
import { plainText, stepOfSighting } from '../../src/engine/profile';
import { INDEX, runWith, STRIDED } from './support';

const kernel = (body) => `__global__ void k(float *a, float *b) {\n${INDEX}\n${body}\n}`;
const TOY = { gpu: 'toy', n: 1 << 15 };

test.each([
  ['uncoalesced', kernel('b[i] = a[8 * i]; // here'), 'k<<<16, 256>>>(a, b);'],
  [
    'bank-conflict',
    kernel('__shared__ float s[8192];\ns[32 * threadIdx.x] = a[i]; // here\nb[i] = 1;'),
    'k<<<16, 256>>>(a, b);',
  ],
  [
    'constant-serialised',
    `__constant__ float c[32];\n${kernel('b[i] = c[i % 32]; // here')}`,
    'k<<<16, 256>>>(a, b);',
  ],
  ['atomic-contention', kernel('atomicAdd(b, a[i]); // here'), 'k<<<16, 256>>>(a, b);'],
  [
    'divergence',
    kernel('float x = a[i];\nif (i % 4 == 0) // here\nfor (int r = 0; r < 40; r++) x = sinf(x);\nb[i] = x;'),
    'k<<<16, 256>>>(a, b);',
  ],
  [
    'accidental-double',
    kernel('float x = a[i];\nfor (int r = 0; r < 30; r++)\nx = x * 0.3 + 0.1; // here\nb[i] = x;'),
    'k<<<16, 256>>>(a, b);',
  ],
  ['too-few-blocks', kernel('for (; i < 8192; i += blockDim.x) b[i] = a[i];'), 'k<<<1, 64>>>(a, b); // here'],
  ['partial-warps', kernel('b[i] = a[i];'), 'k<<<512, 8>>>(a, b); // here'],
  ['low-occupancy', kernel('b[i] = a[i];'), 'k<<<256, 32>>>(a, b); // here'],
  [
    'uneven-work',
    kernel('float x = a[i];\nfor (int r = 0; r < (blockIdx.x ? 1 : 2000); r++) x = x * x + 1;\nb[i] = x;'),
    'k<<<8, 32>>>(a, b); // here',
  ],
  [
    'copy-in-loop',
    '',
    'for (int r = 0; r < 20; r++) cudaMemcpy(a + r, h + r, 4, cudaMemcpyHostToDevice); // here',
  ],
  [
    'allocation-in-loop',
    '',
    'for (int r = 0; r < 20; r++) { float *p; cudaMalloc(&p, 64); cudaFree(p); } // here',
  ],
  [
    'sync-in-loop',
    kernel('b[i] = 1;'),
    'for (int r = 0; r < 9; r++) { k<<<8, 32>>>(a, b);\ncudaDeviceSynchronize(); } // here',
  ],
  ['tiny-launches', kernel('b[i] = 1;'), 'for (int r = 0; r < 20; r++) k<<<1, 32>>>(a, b); // here'],
  [
    'fusable',
    `${STRIDED}\n${kernel('b[i] *= 2;')}`,
    'copy<<<16, 256>>>(a, b, 1);\nk<<<16, 256>>>(a, b); // here',
  ],
])('%s is found on its line', (kind, kernels, body) => {
  const { profile, lineOf } = runWith(kernels, body, TOY);
  expect(profile.findings.filter((finding) => finding.kind === kind).map(({ span }) => span.line)).toEqual([
    lineOf('// here'),
  ]);
});

test('a well-made program has no findings', () => {
  const { profile } = runWith(
    kernel(
      '__shared__ float s[256];\ns[threadIdx.x] = i < 8000 ? a[i] : 0;\n__syncthreads();\nif (i < 8000) b[i] = s[255 - threadIdx.x];',
    ),
    'cudaMemcpy(a, h, 4 * n, cudaMemcpyHostToDevice); k<<<32, 256>>>(a, b); cudaMemcpy(h, b, 4 * n, cudaMemcpyDeviceToHost);',
    { gpu: 'h100', n: 8192 },
  );
  expect(profile.findings).toEqual([]);
});

test('a kernel that reads its neighbours is not offered for fusing', () => {
  const { profile } = runWith(
    `${STRIDED}\n${kernel('a[i] = b[i] + b[i + 1];')}`,
    'copy<<<16, 256>>>(a, b, 1); k<<<16, 256>>>(a, b);',
    TOY,
  );
  expect(profile.findings.map(({ kind }) => kind)).not.toContain('fusable');
});

test('a saving is near what mending the fault gains, and its step shows the fault', () => {
  const run = (stride) =>
    runWith(STRIDED, `copy<<<32, 128>>>(a, b, 1); copy<<<32, 128>>>(a, b, ${stride});`, TOY);
  const { profile, session } = run(8);
  const finding = profile.findings.find(({ kind }) => kind === 'uncoalesced');
  expect(finding).toMatchObject({
    kind: 'uncoalesced',
    detail: expect.stringContaining('`in[i * stride]` touches 32 sectors where 4 would do'),
  });
  const gained = profile.kernels[0].durationNs - run(1).profile.kernels[0].durationNs;
  expect(finding.savingNs / gained).toBeCloseTo(1, 0);
  const { machine } = session.seek(stepOfSighting(session, finding.sighting));
  expect(machine.find(({ kind }) => kind === 'access')).toMatchObject({ operation: 'load', cost: 32 });
});

test.each([
  ['the launch itself', 'b[i] = 1;', '1, 32'],
  ['DRAM bandwidth', 'if (a[i] + a[i + 16384] + b[i] + b[i + 16384] > 1) b[i] = 0;', '32, 512'],
  ['memory latency', 'for (; i < 8192; i += blockDim.x) b[i] = a[i];', '1, 32'],
  ['atomics', 'atomicAdd(b, 1.0f);', '32, 256'],
])('a kernel is bound by %s', (words, body, shape) => {
  const { profile } = runWith(kernel(body), `k<<<${shape}>>>(a, b);`, TOY);
  expect(plainText(profile.kernels[0].verdict)).toContain(`Bound by ${words}`);
});
