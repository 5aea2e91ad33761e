import { describe, expect, test } from 'vitest';
import { compileSource, run } from '../support/run';
import { applyFix } from '../syntax/support';
import { BARE_KERNEL, SLIDE } from './forms';

const CLEAN =
  '#include <stdio.h>\nint main() {\n  int a[] = {2, 1};\n  if (a[1] < 2 && a[0]) printf("%d\\n", a[0]);\n}';
const numbered = (label) =>
  CLEAN.split('\n')
    .map((line, index) => label(index + 8) + line)
    .join('\n');

function fixed(text) {
  const { diagnostics } = compileSource(text);
  expect(diagnostics).toHaveLength(1);
  return { code: diagnostics[0].code, text: applyFix(text, diagnostics[0].fix) };
}

describe('pasted text gets one error, whose fix makes it run', () => {
  test.each([
    ['a slide', SLIDE, 'pasted-line-numbers'],
    ['padded numbers', numbered((n) => `${n}`.padStart(3, '0') + '  '), 'pasted-line-numbers'],
    ['numbers with a full stop', numbered((n) => `${n}. `), 'pasted-line-numbers'],
    ['numbers and a rule', numbered((n) => `${n} | `.padStart(7)), 'pasted-line-numbers'],
    ['numbers with no space', numbered(String), 'pasted-line-numbers'],
    ['numbers between the lines', numbered((n) => `${n}\n`), 'pasted-line-numbers'],
    ['a column of numbers', `1\n2\n3\n4\n5\n${CLEAN}`, 'pasted-line-numbers'],
    ['a fenced block', `\`\`\`cuda\n${CLEAN}\n\`\`\``, 'pasted-markup'],
    ['HTML', CLEAN.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'), 'pasted-markup'],
    ['colour codes', CLEAN.replaceAll('int ', '\x1b[1;32mint\x1b[0m '), 'pasted-markup'],
    ['curly quotes', CLEAN.replace(/"(.*)"/, '“$1”'), 'typographic-character'],
    ['non-breaking spaces', CLEAN.replaceAll(' ', '\u00a0'), 'typographic-character'],
    [
      'a ligature',
      CLEAN.replace('int a', 'int \ufb01rst = 0, a').replace('< 2', '< 2 + first'),
      'typographic-character',
    ],
  ])('%s', (_, text, code) => {
    const repair = fixed(text);
    expect(repair.code).toBe(code);
    expect(run(repair.text)).toMatchObject({ stdout: '2\n', diagnostics: [] });
  });
});

test('a list in a comment and rows of data are not taken for line numbers', () => {
  const text = 'int a[] = {\n1, 0,\n2, 0,\n3, 0 0\n};\n/*\n1. a\n2. b\n3. c */\nint main() { return b; }';
  expect(compileSource(text).diagnostics.map(({ code }) => code)).not.toContain('pasted-line-numbers');
  const listed = `/*\n1. first\n2. second\n3. third\n*/\n${numbered((n) => `${n} `)}`;
  expect(fixed(listed).text).toContain('2. second');
});

describe('a file that is not UTF-8 text is named for what it is', () => {
  const decoded = (bytes) => new TextDecoder().decode(bytes);
  const utf16 = Buffer.from(`\ufeff//注释\n${CLEAN}`, 'utf16le');
  test.each([
    ['UTF-16', decoded(utf16)],
    ['UTF-16', decoded(Buffer.from(CLEAN, 'utf16le').swap16())],
    ['UTF-32', decoded(new Uint32Array([...`\ufeff${CLEAN}`].map((each) => each.codePointAt(0))))],
    ['rich text', '{\\rtf1\\ansi int main() \\{\\}}'],
    ['a PDF', '%PDF-1.7\n1 0 obj'],
    ['a web page', '\n<!DOCTYPE html>\n<html>'],
    ['a compiled program', '\x7fELF\x02\x01\x01\0\0\0'],
    ['other than UTF-8', decoded(Buffer.from('int main() { int größe; }', 'latin1'))],
  ])('%s', (what, text) => {
    expect(run(text).diagnostics).toMatchObject([
      { code: 'wrong-encoding', message: expect.stringContaining(what) },
    ]);
  });
});

describe('a kernel with no `main` is offered one that runs it cleanly', () => {
  test.each([
    ['a vector', BARE_KERNEL, 'c[7] = 14\n'],
    [
      'a tiled matrix',
      `#define TILE 16
      __global__ void multiply(float *d_M, float *d_N, float *d_P, int Width) {
        __shared__ float m[TILE][TILE], n[TILE][TILE + 1];
        int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
        float sum = 0;
        for (int t = 0; t < Width; t += TILE) {
          m[y][x] = d_M[row * Width + t + x];
          n[y][x] = d_N[(t + y) * Width + col];
          __syncthreads();
          for (int k = 0; k < TILE; k++) sum += m[y][k] * n[k][x];
          __syncthreads();
        }
        d_P[row * Width + col] = sum;
      } // no newline`,
      'P[0] = 662\n',
    ],
    [
      'a template with dynamic shared memory',
      `template <typename T, unsigned THREADS> __global__ void __launch_bounds__(256) total(const T *in, T *out) {
        extern __shared__ T part[];
        part[threadIdx.x] = in[threadIdx.x];
        for (unsigned s = THREADS / 2; __syncthreads(), s > 0; s /= 2)
          if (threadIdx.x < s) part[threadIdx.x] += part[threadIdx.x + s];
        if (threadIdx.x == 0) *out = part[0];
      }\n`,
      'out[0] = 276\n',
    ],
    [
      'a constant size, structs, rows and atomics',
      `const int N = 100;
      struct Body { double x, v; };
      __global__ void move(Body *bodies, float dt) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < N) bodies[i].x += dt * bodies[i].v; }
      __global__ void rows(const int *a, long long *sums, int n) { for (int j = 0; j < n; j++) sums[threadIdx.x] = a[threadIdx.x * n + j]; }
      __global__ void count(unsigned char *data, int *bins, size_t length) { if (threadIdx.x < length) atomicAdd(&bins[data[threadIdx.x]], 1); }
      __global__ void hello() { if (threadIdx.x == 0) printf("hello\\n"); }`,
      /bodies\[2\]\.x = 6\n[^]*sums\[1\] = 7\n[^]*bins\[4\] = 6\n[^]*hello\n$/,
    ],
  ])('%s', (_, kernel, printed) => {
    const { code, text } = fixed(kernel);
    expect(code).toBe('missing-main');
    const report = run(text);
    expect(report).toMatchObject({ status: 'ok', diagnostics: [], hazards: [] });
    expect(report.stdout).toMatch(printed);
  });
});
