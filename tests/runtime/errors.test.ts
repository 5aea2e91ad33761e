import { expect, test } from 'vitest';
import { HELPERS, lines, runMain } from './support';

const BUFFERS = 'int h[4] = {}, *d; cudaMalloc(&d, sizeof h);';
const run = (body) => runMain(`${BUFFERS} ${body}`, `${HELPERS} __constant__ int table[4];`);

test.each([
  ['cudaMemcpy(d, h, 20, cudaMemcpyHostToDevice)', 'ErrorInvalidValue'],
  ['cudaMemcpy(h, d, 16, cudaMemcpyHostToDevice)', 'ErrorInvalidValue'],
  ['cudaMemcpy(d, 0, 16, cudaMemcpyHostToDevice)', 'ErrorInvalidValue'],
  ['cudaMemcpy(0, 0, 0, cudaMemcpyHostToDevice)', 'Success'],
  ['cudaMemcpy(d, h, 16, (cudaMemcpyKind)7)', 'ErrorInvalidMemcpyDirection'],
  ['cudaMemcpy2D(d, 4, h, 8, 8, 2, cudaMemcpyHostToDevice)', 'ErrorInvalidPitchValue'],
  ['cudaMemset(h, 0, 16)', 'ErrorInvalidValue'],
  ['cudaMemcpyToSymbol(&table, h, 16)', 'ErrorInvalidSymbol'],
  ['cudaMemcpyToSymbol(table, h, 16, 4)', 'ErrorInvalidValue'],
  ['cudaStreamSynchronize((cudaStream_t)64)', 'ErrorInvalidResourceHandle'],
  ['cudaHostUnregister(h)', 'ErrorHostMemoryNotRegistered'],
  ['cudaLaunchKernel((void *)now, 1, 1, 0)', 'ErrorInvalidResourceHandle'],
])('%s gives %s, which is no finding once the program looks', (call, status) => {
  const { stdout, findings } = run(`SHOW(${call}); cudaFree(d);`);
  expect([stdout.trim(), findings]).toEqual([status, []]);
});

test.each([
  ['is dropped', 'cudaMemset(h, 0, 4);', ['api-error']],
  ['is stored and never read', 'cudaError_t e = cudaMemset(h, 0, 4);', ['api-error']],
  ['is tested', 'cudaError_t e = cudaMemset(h, 0, 4); if (e) puts("no");', []],
  ['is fetched later', 'cudaMemset(h, 0, 4); cudaMemset(d, 0, 4); SHOW(cudaGetLastError());', []],
  ['comes after the last look', 'SHOW(cudaGetLastError()); empty<<<0, 1>>>();', ['api-error']],
  [
    "is a launch's, and only the next call is tested",
    'empty<<<1, 2000>>>(); SHOW(cudaDeviceSynchronize());',
    ['api-error'],
  ],
])('a failure whose status %s', (_, body, findings) => {
  expect(run(`${body} cudaFree(d);`).findings).toEqual(findings);
});

test('reading the time before the end event has happened is a finding', () => {
  const { evidence } = run(`
    cudaEvent_t a, b; float ms;
    cudaEventCreate(&a); cudaEventCreate(&b);
    cudaEventRecord(a); wait<<<1, 1>>>(1); cudaEventRecord(b);
    cudaEventElapsedTime(&ms, a, b);
    cudaFree(d);`);
  expect(evidence).toMatchObject([{ call: 'cudaEventElapsedTime', error: 'cudaErrorNotReady' }]);
});

// The statuses are those of an H100 under CUDA 13.0.
test("a kernel's fault comes at a later call, outlasts a reset, and is one finding", () => {
  const { stdout, findings } = run(`
    set<<<1, 1>>>(nullptr, 1);
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaSetDevice(0));
    SHOW(cudaFree(d));
    SHOW(cudaDeviceReset());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&d, 4));`);
  const [fine, fault] = ['Success', 'ErrorIllegalAddress'];
  expect(lines(stdout)).toEqual([
    fine,
    fault,
    fault,
    fine,
    fine,
    fault,
    fine,
    fault,
    'ErrorDevicesUnavailable',
  ]);
  expect(findings).toEqual(['out-of-bounds']);
});

test('a failed device assertion prints its message and fails the kernel', () => {
  const { stdout, stderr } = runMain(
    'check<<<1, 1>>>(0); SHOW(cudaDeviceSynchronize());',
    `#include <assert.h>\n${HELPERS} __global__ void check(int n) { assert(n > 0); }`,
  );
  expect(stdout).toBe('ErrorAssert\n');
  expect(stderr).toContain('Assertion `n > 0` failed');
});

test.each([
  ['cudaFree(d); cudaFree(d);', 'twice'],
  ['cudaFree(d + 1);', 'interior'],
  ['cudaFreeHost(d);', 'wrong-deallocator'],
  ['cudaFree(h); cudaFree(d);', 'not-allocated'],
  ['cudaFreeAsync(d, 0); cudaFree(d);', 'twice'],
])('%s is one invalid free', (body, problem) => {
  expect(run(body).evidence).toMatchObject([{ type: 'free', problem }]);
});

test.each([
  ['', ['leak']],
  ['cudaFree(d);', []],
  ['cudaFreeAsync(d, 0);', []],
  ['cudaDeviceReset();', []],
  ['return 1;', []],
])('leaks after "%s"', (body, findings) => {
  expect(run(body).findings).toEqual(findings);
});

test("a copy past the end of the host's buffer is a finding, and spares its neighbours", () => {
  const { stdout, findings } = run(`
    int *small = (int *)malloc(8), *next = (int *)calloc(2, 4);
    cudaMemset(d, 1, 16);
    SHOW(cudaMemcpy(small, d, 16, cudaMemcpyDeviceToHost));
    printf("%d\\n", next[0]);
    cudaFree(d);`);
  expect([lines(stdout), findings]).toEqual([['Success', '0'], ['out-of-bounds']]);
});

test('removed API runs, with a warning that names its replacement', () => {
  const { stdout, warnings } = runMain(
    `cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);
    printf("%d ", p.clockRate);
    old<<<1, 32>>>();
    cudaThreadSynchronize();`,
    '__global__ void old() { int v = __shfl_down((int)threadIdx.x, 3); if (threadIdx.x == 0) printf("%d", v); }',
  );
  expect(stdout).toBe('1980000 3');
  expect(warnings).toHaveLength(3);
});

test("the device heap is closed to the host's calls, and its size is fixed once used", () => {
  const { stdout } = runMain(
    `int h;
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 24));
    take<<<1, 1>>>();
    cudaDeviceSynchronize();
    SHOW(cudaMemcpy(&h, p, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 25));`,
    `${HELPERS} __managed__ int *p; __global__ void take() { p = new int(1); }`,
  );
  expect(lines(stdout)).toEqual(['Success', 'ErrorInvalidValue', 'ErrorInvalidValue']);
});
