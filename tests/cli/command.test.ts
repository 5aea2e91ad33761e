import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import path from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, warpwalk } from './support';

const OVERRUN = `__global__ void fill(int *out) {
  out[threadIdx.x] = 1;
}
int main() {
  int *d;
  cudaMalloc(&d, 3 * sizeof(int));
  fill<<<1, 4>>>(d);
  cudaFree(d);
}`;

test('run passes arguments and input on, and exits as the program does', () => {
  const source = `#include <cstdio>
    int main(int argc, char **argv) { int n; scanf("%d", &n); printf("%d %s %s\\n", n, argv[1], argv[2]); return argc; }`;
  const result = warpwalk({ 'a.cu': source }, ['run', 'a.cu', '--', '--json', 'two words'], '7\n');
  expect(result).toMatchObject({ stdout: '7 --json two words\n', stderr: '', status: 3 });
});

test('run links several files, with include folders and macros', () => {
  const files = {
    'main.cu': '\uFEFF#include <cstdio>\r\n#include "scale.h"\r\nint main() { printf("%d\\n", scale(N)); }',
    'lib/scale.cu': '#include <scale.h>\nint scale(int x) { return FACTOR * x; }',
    'include/scale.h': 'int scale(int);',
  };
  const args = ['run', 'main.cu', 'lib/scale.cu', '-I', 'include', '-D', 'N=21', '-DFACTOR=(1==1)+1*2'];
  expect(warpwalk(files, args)).toMatchObject({ stdout: '43\n', status: 0 });
});

test('a hazard goes to standard error with its line and thread, and fails the run', () => {
  const { stderr, status } = warpwalk({ 'a.cu': OVERRUN }, ['run', 'a.cu']);
  expect(stderr).toContain(
    'a.cu:2:3: hazard: Thread 3 of block 0 writes element 3 of `d`, which holds 3 ints and was allocated on line 6',
  );
  expect(status).toBe(1);
});

test('--json prints only the report', () => {
  const { stdout, stderr } = warpwalk({ 'a.cu': OVERRUN }, ['run', 'a.cu', '--json', '--gpu', 'toy']);
  const report = JSON.parse(stdout);
  expect(stderr).toBe('');
  expect(report).toMatchObject({
    version: 1,
    status: 'ok',
    exitCode: 0,
    stdout: '',
    hazards: [{ kind: 'out-of-bounds', file: 'a.cu', line: 2 }],
    launches: [{ kernel: 'fill', grid: [1, 1, 1], block: [4, 1, 1], counters: { warps: 1 } }],
  });
  expect(report.timeline.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['cudaMalloc', 'fill', 'cudaFree']),
  );
});

test.each([
  ['compile-error', 'int main() { return missing; }'],
  ['crashed', 'int main() { int *p = 0; return *p; }'],
  ['deadlock', 'int main() { while (true) {} }'],
  ['limit', 'int main() { for (unsigned long n = 0; ; n++) {} }'],
  ['limit', 'char huge[2000000000]; int main() { return huge[1]; }'],
])('the status %s has a report and fails', (status, source) => {
  const result = warpwalk({ 'a.cu': source }, ['run', 'a.cu', '--json', '--max-instructions', '1000000']);
  expect(JSON.parse(result.stdout)).toMatchObject({ status, exitCode: null });
  expect(result.status).toBe(1);
});

test('a program sees only its input files, and writes only into the output folder', () => {
  const source = `#include <cstdio>
    int main() {
      int n;
      fscanf(fopen("in.txt", "r"), "%d", &n);
      fprintf(fopen("../out.txt", "w"), "%d %d", n + 1, fopen("secret.txt", "r") == NULL);
    }`;
  const files = { 'a.cu': source, 'data/in.txt': '41', 'secret.txt': 'x' };
  const { cwd } = warpwalk(files, ['run', 'a.cu', '--input', 'data/in.txt', '--output-dir', 'results']);
  expect(readFileSync(path.join(cwd, 'results/out.txt'), 'utf8')).toBe('42 1');
  expect(readdirSync(cwd)).not.toContain('out.txt');
});

test('output that is not text comes out byte for byte', () => {
  const { cwd } = warpwalk({ 'a.cu': '#include <cstdio>\nint main() { putchar(200); putchar(255); }' }, [
    '--version',
  ]);
  expect([...spawnSync(process.execPath, [COMMAND, 'run', 'a.cu'], { cwd }).stdout]).toEqual([200, 255]);
});

test('a missing file is one clear line', () => {
  const { stderr, status } = warpwalk({}, ['run', 'absent.cu']);
  expect(stderr).toMatch(/^warpwalk: cannot read absent\.cu: .*\n$/);
  expect(status).toBe(2);
});

test('serve gives out the app on loopback, and nothing else', async () => {
  const server = spawn(process.execPath, [COMMAND, '--port', '0']);
  try {
    const [line] = await once(server.stdout, 'data');
    const url = new URL(String(line).match(/http:\S+/)[0]);
    expect(url.hostname).toBe('127.0.0.1');
    expect(await (await fetch(url)).text()).toContain('Warpwalk');
    const [outside] = await once(
      get({ host: url.hostname, port: url.port, path: '/../cli/warpwalk.js' }),
      'response',
    );
    expect(outside.resume().statusCode).toBe(404);
  } finally {
    server.kill();
  }
});
