import { expect, test } from 'vitest';
import { printModule } from '../../src/ir/print';
import { run } from '../support/run';
import { lower, textOf } from './support';

const ACCESSES = ['load', 'store', 'copy'];

test('a kernel keeps scalars in registers and makes one instruction of each access', () => {
  const { module, fn } = lower(
    `struct Point { float x, y; };
    __global__ void scale(const Point *in, float *out, int n) {
      int i = threadIdx.x;
      if (i < n && !(i & 1)) out[i] += 2 * in[i].y;
    }`,
    'scale',
  );
  const text = printModule({ ...module, globals: [], functions: [fn] });
  expect(text.replaceAll(/ +;.*/g, '')).toMatchInlineSnapshot(`
    "kernel scale(r0: i64)
    b0:
      r1: i64 = load.i64 [r0]
      r2: i64 = load.i64 [r0+8]
      r3: i32 = load.i32 [r0+16]
      statement declaration
      r4: i32 = threadIdx.x
      statement if
      r6: i32 = lt r4, r3
      branch r6 ? b1 : b3
    b1:
      r7: i32 = and r4, 1
      branch r7 ? b3 : b2
    b2:
      statement expression
      r8: i64 = pointerAdd r1, r4 * 8
      r9: f32 = load.f32 [r8+4]
      r11: i64 = pointerAdd r2, r4 * 4
      r12: f32 = load.f32 [r11]
      r13: f32 = fma 2:f32, r9, r12
      store.f32 [r11], r13
      jump b3
    b3:
      statement end
      return
    "
  `);
});

test('an access has the span of just the expression accessed', () => {
  const { module, instructions } = lower(
    `__global__ void mix(float4 *wide, int *a, int *b, int k) {
      __shared__ int s[8];
      a[0] = b[k + 1] = s[k];
      float4 v = wide[k];
      a[1] = v.x > 0 ? b[2] : b[3];
    }`,
    'mix',
  );
  const accesses = instructions.filter(({ op, span }) => ACCESSES.includes(op) && span.line > 1);
  expect(accesses.map(({ op, span }) => `${op} ${textOf(module, span)}`)).toEqual([
    'load s[k]',
    'store b[k + 1]',
    'store a[0]',
    'copy wide[k]',
    'load v.x',
    'load b[2]',
    'load b[3]',
    'store a[1]',
  ]);
});

test("a header's small function is expanded with the span of the student's call", () => {
  const { module, instructions } = lower(
    `#include <vector>
    int second(std::vector<int> &v) { return v[1]; }
    int main() { std::vector<int> v(2); return second(v); }`,
    'second',
  );
  expect(instructions.map(({ op }) => op)).not.toContain('call');
  const loads = instructions.filter(({ op }) => op === 'load');
  expect(new Set(loads.map(({ span }) => textOf(module, span)))).toEqual(new Set(['v[1]']));
});

test('only statements that do something are steps', () => {
  const { instructions } = lower(
    `int main() {
      int idle;
      int table[2];
      for (int i = 0; i < 2; i++)
        table[i] = i;
      do { idle = 1; } while (0);
    }`,
    'main',
  );
  const steps = instructions.filter(({ op }) => op === 'statement');
  expect(steps.map(({ role, span }) => `${span.line} ${role}`)).toEqual([
    '3 declaration',
    '4 declaration',
    '4 loop-test',
    '5 expression',
    '4 loop-step',
    '6 expression',
    '7 end',
  ]);
});

test('a loop has one back edge, and its exit comes after it', () => {
  const { fn } = lower(
    `__global__ void walk(int *p) {
      do {
        if (*p == 1) continue;
        if (*p == 2) break;
        p++;
      } while (p[1] || p[2]);
      *p = 0;
    }`,
    'walk',
  );
  const targetsOf = ({ terminator: { target, ifTrue, ifFalse } }) => [target, ifTrue, ifFalse];
  const backEdges = fn.blocks.flatMap((block, index) =>
    targetsOf(block).flatMap((target) => (target <= index ? [index] : [])),
  );
  expect(backEdges).toEqual([fn.blocks.length - 2]);
});

test('allocations are labelled with the pointer that first holds them', () => {
  const { module, instructions } = lower(
    `struct Buffers { double *out; };
    int main() {
      float *h_a = (float *)malloc(8), *d_a, *rows[2];
      Buffers device;
      cudaMalloc((void **)&d_a, 8);
      cudaMalloc(&device.out, 8);
      rows[1] = new float[2];
      cudaMemcpy(&rows[0], &h_a, 8, cudaMemcpyHostToHost);
    }`,
    'main',
  );
  const labels = instructions.filter(({ op }) => op === 'label');
  expect(labels.map(({ name, element }) => `${module.types[element].name} ${name}`)).toEqual([
    'float h_a',
    'float d_a',
    'double device.out',
    'float rows[1]',
  ]);
});

test('variables say where they live', () => {
  const { fn } = lower(
    `struct Big { int cells[4]; };
    __global__ void look(Big read, Big changed, int n) {
      __shared__ int tile[4];
      int plain = read.cells[n], pointed = 1;
      changed.cells[0] = atomicAdd(tile, *&pointed + plain);
    }`,
    'look',
  );
  expect(Object.fromEntries(fn.variables.map(({ name, home }) => [name, home.kind]))).toEqual({
    read: 'indirect',
    changed: 'slot',
    n: 'register',
    tile: 'global',
    plain: 'register',
    pointed: 'slot',
  });
});

test('a reference to a temporary dangles once the statement is over', () => {
  const { hazards } = run(`#include <algorithm>
    int main() {
      const int &larger = std::max(1, 2);
      return larger;
    }`);
  expect(hazards).toMatchObject([{ kind: 'use-after-free', line: 4 }]);
});

test.each([
  ['throw std::runtime_error("no file");', "'std::runtime_error'\n  what():  no file\n"],
  ['throw "text";', "'char const*'\n"],
  ['try { []() noexcept { throw 1; }(); } catch (int) {}', "'int'\n"],
])('%s ends the program as libstdc++ does', (statement, ending) => {
  const report = run(`#include <stdexcept>\nint main() { ${statement} }`);
  expect(report.status).toBe('crashed');
  expect(report.stderr).toContain(`terminate called after throwing an instance of ${ending}`);
});

test.each([
  ['a chain of conditions', 'if ((t & 1) || (t & 2 && t & 4)) n++; else n--;'],
  ['a switch', 'switch (t % 4) { case 0: n++; case 1: n++; break; case 2: break; default: n--; }'],
  ['a loop left early', 'for (int i = 0; i < 32; i++) { if (i == t) break; if (i & 1) continue; n++; }'],
  [
    'a goto out of two loops',
    'for (int i = 0;; i++) for (int k = 0; k < 2; k++) if (i == t) goto out; out:;',
  ],
  ['a function that returns early', 'n = find(t);'],
  ['a conditional temporary', 'n = t & 1 ? Counted{n}.value : 0;'],
])('a warp comes together again after %s', (_, code) => {
  const { stdout } = run(`
    struct Counted { int value; __device__ ~Counted() { value = 0; } };
    __device__ int find(int t) { for (int i = 0;; i++) if (i == t) return i; }
    __global__ void k() {
      int t = threadIdx.x, n = 0;
      ${code}
      unsigned active = __activemask();
      if (t == 0) printf("%x", active);
    }
    int main() { k<<<1, 32>>>(); cudaDeviceSynchronize(); }`);
  expect(stdout).toBe('ffffffff');
});

test('copying what was never written is no fault, but using it is', () => {
  const { hazards } = run(`struct Mixed { int set, unset; unsigned flag : 1, spare : 7; };
    Mixed make() { Mixed m; m.set = 1; m.flag = 1; return m; }
    int pass(int n) { return n; }
    int main() {
      Mixed copy = make();
      int carried = pass(copy.unset), chosen = copy.flag ? carried : 0;
      switch (copy.set) { int skipped; case 1: skipped = chosen; carried = skipped; }
      return carried + 1;
    }`);
  expect(hazards).toMatchObject([{ kind: 'uninitialized-read', line: 8 }]);
});

test('a bit-field does not race with the member that shares its unit', () => {
  const { hazards, stdout } = run(`struct Shared { int bits : 20; char plain; };
    __device__ Shared both;
    __global__ void set() { if (threadIdx.x == 0) both.bits = -5; if (threadIdx.x == 32) both.plain = 2; }
    __global__ void show() { printf("%d %d", both.bits, both.plain); }
    int main() { set<<<1, 64>>>(); show<<<1, 1>>>(); cudaDeviceSynchronize(); }`);
  expect({ hazards, stdout }).toEqual({ hazards: [], stdout: '-5 2' });
});
