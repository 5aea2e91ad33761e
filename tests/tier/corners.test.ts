// Rare shapes of code, which the generated programs lack, and on which the tiers could easily part.
import { describe, expect, test } from 'vitest';
import { Session } from '../../src/engine';
import { compileSource } from '../support/run';
import { fingerprint, threadsOf } from './compare';

const DECLARATIONS = `
struct Holder { int *p; };
struct Pair { int x, y; };
struct Pixel { char r, g, b; };
struct Bytes { char all[8]; };
struct Weights { int count; float all[4]; };
__device__ int keep(Holder &holder, int x) { int local = x; holder.p = &local; return local * x + 3; }
__device__ int triangle(int n) { int sum = 0; for (int j = 0; j < n; j++) sum += j; return sum; }
extern "C" int printf(const char *, ...);`;

const onDevice = (body, threads = 64) => `${DECLARATIONS}
__global__ void k(int *out, int n, Weights weights) {
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, s = 0;
  ${body}
  out[i] = s;
}
int main() {
  int *out;
  cudaMalloc(&out, 1024);
  cudaMemset(out, 0, 1024);
  k<<<2, ${threads}>>>(out, 12, Weights{});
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

  test('a struct copied far before a local array is reported', () => {
    const body = `for (int j = 0; j < 3; j++) {
      Pair half; half.x = j;
      int a[4] = {};
      if (j == 2) ((Pair *)a)[-4000] = half;
      s += a[j];
    }`;
    expect(compare(program(body)).kinds).toEqual(['out-of-bounds']);
  });

  test('a pointer to a local survives being copied as bytes', () => {
    const body = `for (int j = 0; j < 3; j++) {
      int local = j;
      Holder a = {&local}, b;
      *(Bytes *)&b = *(Bytes *)&a;
      if (j == 2 && t == 5) printf(".");
      s += *b.p;
    }`;
    expect(compare(program(body)).kinds).toEqual([]);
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

test('lanes that wait inside the scope of a struct keep its address', () => {
  const body =
    'int j = 0; top: { Pair p = {j, t}; if (++j < t % 5) goto top; if (t == 5) printf("."); s = p.x; }';
  expect(compare(onDevice(body)).kinds).toEqual([]);
});

test.each([
  'float a[5] = {}; float4 v = *(float4 *)a; s = v.x;',
  'int a[4] = {}; s = *(long long *)(a + 1);',
  'float a[8] = {}; float4 v = *(float4 *)(a + t % 4); s = v.x;',
  'float4 v = *(float4 *)weights.all; s = v.y;',
])("a thread's own memory must be aligned too: %s", (body) => {
  expect(compare(onDevice(body)).kinds).toEqual(['misaligned']);
});

test('a struct of bytes races with a store to its middle', () => {
  const body = 'Pixel *p = (Pixel *)(out + 200); if (i == 0) p->g = 1; if (i == 70) *p = Pixel{4, 5, 6};';
  expect(compare(onDevice(body)).kinds).toEqual(['global-race']);
});

test('a never-written value still names the local array that it came from', () => {
  const body = `int a[2], x;
    if (t & 1) x = a[0];
    for (int j = 0; j < 300 && t < 2; j++) if (t == 1) printf(".");
    if (t & 1) s += x;`;
  expect(compare(onDevice(body, 2)).kinds).toEqual(['uninitialized-read']);
});

test('an exit opens two different barriers at once', () => {
  const body = `if (t < 32) __syncthreads();
    else if (t < 64) __syncthreads();
    else { printf("."); s = triangle(n); }`;
  expect(compare(onDevice(body, 65)).kinds).toEqual(['divergent-barrier']);
});

test('barriers that count are compiled, and can be left at any step', () => {
  const source = onDevice(
    `for (int j = 0; j < n; j++) {
      int some = __syncthreads_or(t * j == 77);
      s = s * 3 + some + __syncthreads_and(t + j > 3);
      s += __syncthreads_count(t % 7 < j);
      if (t == 40 && j == 3) printf(".");
      if (t > 100 - 8 * j) break;
    }`,
    80,
  );
  expect(compare(source).share).toBeGreaterThan(0.5);
  for (const steps of [90, 140, 220, 300]) compare(source, steps);
});

test('tiles of a warp vote and reduce apart', () => {
  const body = `unsigned tile = 0xffu << (t & 24);
    for (int j = 0; j < n; j++)
      s += __ballot_sync(tile, s + t & 1) + __all_sync(tile, t > j) + __any_sync(tile, t == j) + __reduce_max_sync(tile, t ^ j);`;
  expect(compare(onDevice(body)).share).toBeGreaterThan(0.9);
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
