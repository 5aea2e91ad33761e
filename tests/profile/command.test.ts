import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { warpwalk } from '../cli/support';

const FILES = {
  'a.cu': `__global__ void spread(int *out) {
  out[8 * threadIdx.x] = 1;
}
int main() { int *d; cudaMalloc(&d, 1024); spread<<<1, 32>>>(d); cudaFree(d); printf("done\\n"); }`,
};

test('--profile leaves standard output to the program, and the exports are saved', () => {
  const args = [
    'run',
    'a.cu',
    '--profile',
    '--trace',
    't.json',
    '--counts',
    'c.csv',
    '--registers',
    'spread=90',
  ];
  const { stdout, stderr, status, cwd } = warpwalk(FILES, args);
  expect([stdout, status]).toEqual(['done\n', 0]);
  expect(stderr).toMatch(/2 +out\[8 \* threadIdx.x\] = 1; +1 +32 +12.5%/);
  expect(stderr).toContain('limited by registers; 90 registers a thread (given)');
  expect(stderr).toContain('Strided store at a.cu:2');
  expect(readFileSync(path.join(cwd, 't.json'), 'utf8')).toContain('"name":"spread"');
  expect(readFileSync(path.join(cwd, 'c.csv'), 'utf8')).toContain('line,spread,,a.cu,2,');
});

test('with --json the profile is part of the report', () => {
  const { profile } = JSON.parse(warpwalk(FILES, ['run', 'a.cu', '--profile', '--json']).stdout);
  expect(profile.kernels[0].figures.globalStoreSectors.value).toBe(32);
});

test('--registers refuses a kernel that the program lacks', () => {
  const { stderr, status } = warpwalk(FILES, ['run', 'a.cu', '--registers', 'sprad=90']);
  expect([stderr.includes('the kernels are: spread'), status]).toEqual([true, 2]);
});
