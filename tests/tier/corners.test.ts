// Rare shapes of code, which the generated programs lack, and on which the tiers could easily part.
import { describe, expect, test } from 'vitest';
import { Session } from '../../src/engine';
import { compileSource } from '../support/run';
import { fingerprint, threadsOf } from './compare';

const DECLARATIONS = `
struct Holder { int *p; };
struct Pair { int x, y; };
__device__ int keep(Holder &holder, int x) { int local = x; holder.p = &local; return local * x + 3; }
__device__ int triangle(int n) { int sum = 0; for (int j = 0; j < n; j++) sum += j; return sum; }
extern "C" int printf(const char *, ...);`;

const onDevice = (body) => `${DECLARATIONS}
__global__ void k(int *out, int n) {
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, s = 0;
  ${body}
  out[i] = s;
}
int main() {
  int *out;
  cudaMalloc(&out, 1024);
  cudaMemset(out, 0, 1024);
  k<<<2, 64>>>(out, 12);
  cudaFree(out);
}`;

const onHost = (body) => `${DECLARATIONS}
int main() {
  int s = 0, t = 5, n = 12;
  ${body}
  printf("%d", s);
}`;

/** Runs it in both tiers, which must agree. */
function compare(source, steps = Infinity) {
  const { module } = compileSource(source);
  const [interpreted, compiled] = ['never', 'always'].map((tier) => {
    const session = new Session(module, { tier, interleavedTurns: 0, rewindable: false });
    const result = { ...fingerprint(session, steps), threads: threadsOf(session) };
    const { machine } = session.system;
    const share = machine.tier.instructions / machine.state.instructions;
    session.release();
    return { result, share };
  });
  expect(compiled.result).toEqual(interpreted.result);
  return { kinds: compiled.result.findings.map(({ kind }) => kind), share: compiled.share };
}

describe.each([
  ['device', onDevice],
  ['host', onHost],
])('on the %s', (_, program) => {
  test('a struct copied over the end of a local array stores nothing', () => {
    const body = 'for (int j = 0; j < 3; j++) { int a[5] = {}; ((Pair *)a)[j] = Pair{7, t}; s += a[4]; }';
    expect(compare(program(body)).kinds).toEqual(['out-of-bounds']);
  });

  test('bits set in never-written variables outlast a loop', () => {
    const body = `unsigned word, words[2];
      for (int j = 0; j < n; j++) word |= 1u << j;
      s = word | 1; word = 0;
      for (int j = 0; j < n; j++) words[j & 1] |= 1u << j;
      s += words[0];`;
    expect(compare(program(body)).kinds).toContain('uninitialized-read');
  });

  test('jumps into the middle of loops', () => {
    const body = `for (int r = 0; r < n; r++) {
        int j = 0, left = r;
        if ((t + r) & 1) goto b;
        a: s += j++;
        b: s ^= t;
        if (++j < t % 9) goto a;
        switch ((t + r) % 3) { case 0: do { s++; case 2: s *= 3; case 1: s ^= r; } while (--left > 0); }
      }`;
    expect(compare(program(body)).share).toBeGreaterThan(0.5);
  });
});

test('a pointer kept in a struct dangles in the next round', () => {
  const body =
    'Holder h; for (int j = 0; j < n; j++) { int local = j; if (j == 7) s += *h.p; h.p = &local; }';
  expect(compare(onDevice(body)).kinds).toEqual(['use-after-free']);
});

test('a function that leaves a pointer to its local behind still returns its value', () => {
  expect(compare(onDevice('Holder h; s = keep(h, t * t);')).kinds).toEqual([]);
});

test('an empty `if` counts the same', () => {
  expect(compare(onDevice('if (t & 1) {}')).share).toBeGreaterThan(0.5);
});

test('a barrier passes on the fence of a warp that has finished', () => {
  const body = `if (blockIdx.x == 0) {
      if (t < 32) { out[200 + t] = 1; __threadfence(); return; }
      s = triangle(n);
      __syncthreads();
      if (t == 32) atomicExch(&out[250], s);
    } else if (t == 0 && atomicAdd(&out[250], 0)) s = out[200];`;
  expect(compare(onDevice(body)).kinds).toEqual([]);
});

test('a copy of a never-written variable is shown as never written', () => {
  const body = 'int unset; int copy = unset;\nfor (int j = 0; j < 200; j++)\ns += j;';
  expect(compare(onDevice(body), 300).kinds).toEqual([]);
});

test('compiled code takes over inside a call whose result a variable awaits', () => {
  const body = 'if (t % 32 == 0) printf("."); int sum = triangle(300); s = sum;';
  expect(compare(onDevice(body)).share).toBeGreaterThan(0.9);
});

test('a loop too large to compile quickly is interpreted', () => {
  const body = `for (int j = 0; j < 3; j++) { ${'s = s * 3 + (s >> 1 ^ j) - (s & t) + (n | s);'.repeat(800)} }`;
  expect(compare(onHost(body)).share).toBe(0);
});
