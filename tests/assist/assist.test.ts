import { describe, expect, test } from 'vitest';
import { createAssistant } from '../../src/compiler/assist';
import { headerLibrary } from '../../src/headers';

/** Asks about the place marked `$`. */
function ask(question, marked, otherFiles = []) {
  const lines = marked.slice(0, marked.indexOf('$')).split('\n');
  const files = [{ name: 'main.cu', text: marked.replace('$', '') }, ...otherFiles];
  const caret = { file: 'main.cu', line: lines.length, column: lines.at(-1).length + 1 };
  return createAssistant({ files }, headerLibrary)[question](caret);
}

const labels = (marked) => ask('complete', marked).map(({ label }) => label);
const POINT = 'struct Point { float x, y; float norm() const; private: int secret; };';

describe('completion', () => {
  test('offers the nearest names first, and none that are out of scope', () => {
    const found = labels(
      'int total;\nvoid f(int count) {\n  { int gone; }\n  int here;\n  $\n  int later;\n}',
    );
    expect(found.slice(0, 2)).toEqual(['here', 'count']);
    expect(found).toContain('total');
    expect(found).not.toContain('gone');
    expect(found).not.toContain('later');
  });

  test('offers the CUDA API with its explanations, and none of our internals', () => {
    const found = ask('complete', 'int main() {\n  cudaMem$\n}');
    const copy = found.find(({ label }) => label === 'cudaMemcpy');
    expect(copy).toMatchObject({ kind: 'function', detail: expect.stringContaining('cudaMemcpyKind') });
    expect(copy.documentation).toMatch(/cop/i);
    expect(found.map(({ label }) => label)).toContain('__shared__');
    expect(found.find(({ label }) => label.startsWith('cudaMemcpy'))).toBe(copy);
    expect(found.filter(({ label }) => /^_*ww/i.test(label))).toEqual([]);
  });

  test.each([
    ['at the end of a block', `${POINT} void f(Point p) {\n  p.$\n}`],
    ['before another statement', `${POINT} void f(Point p) {\n  p.$\n  f(p);\n}`],
    ['part way through a word', `${POINT} void f(Point *p) {\n  p->no$\n}`],
    ['inside an unclosed call', `${POINT} void f(Point *p) {\n  if (sqrtf(p[0].$\n}`],
    ['where the file ends', `${POINT} void f(Point p) {\n  float a = 1 + p.$`],
  ])('offers public members %s', (_, marked) => expect(labels(marked).sort()).toEqual(['norm', 'x', 'y']));

  test('offers the members of built-ins and of library classes', () => {
    expect(labels('__global__ void k() { int i = threadIdx.$ }')).toEqual(['x', 'y', 'z']);
    const found = labels('#include <vector>\nint main() { std::vector<int> v; v.$ }');
    expect(found).toEqual(expect.arrayContaining(['push_back', 'size']));
  });

  test('follows qualifiers', () => {
    expect(labels('namespace a { enum class E { one, two }; }\nauto e = a::E::$')).toEqual(['one', 'two']);
    expect(labels('#include <vector>\nint main() { std::$ }')).toContain('vector');
  });

  test("knows a loop's variable before the loop has a body", () => {
    expect(labels('void f() {\n  for (int index = 0; $\n}')[0]).toBe('index');
  });

  test('works in a template that nothing uses yet', () => {
    expect(labels('template <class T> __global__ void k(T *data) {\n  da$\n}')).toContain('data');
  });

  test.each(['// cuda$', '/* a\n b$ */', 'auto s = "cu$da";', 'auto x = 1.$'])(
    'is silent in %j',
    (marked) => {
      expect(labels(marked)).toEqual([]);
    },
  );
});

describe('signature help', () => {
  function active(marked) {
    const { signatures, activeSignature, activeParameter } = ask('signatureHelp', marked);
    const { label, parameters } = signatures[activeSignature];
    return label.slice(...parameters[activeParameter]);
  }
  const KERNEL = '__global__ void scale(float *data, int n = 4) {}';

  test.each([
    [`${KERNEL} int main() { scale<<<1, 2>>>(nullptr, $`, 'int n = 4'],
    [`${KERNEL} int main() { scale<<<max(1, 2), $>>>(); }`, 'dim3 threads'],
    ['void f(int a, int b); int main() { f(abs(1), (2 + $ }', 'int b'],
    ['void f(int a); void f(int a, char b); int main() { f(1, $ }', 'char b'],
    ['struct S { S(int width, int height); }; int main() { S s(1, $); }', 'int height'],
    ['struct S { void set(float level); }; void f(S s) { s.set($ }', 'float level'],
    ['#define CLAMP(x, low) x\nint a = CLAMP(1, $', 'low'],
    ['int main() { printf("%d, %d", 1, 2$); }', '...'],
  ])('%s', (marked, expected) => expect(active(marked)).toBe(expected));

  test('ends with the call', () => expect(ask('signatureHelp', 'int main() { abs(1)$; }')).toBeUndefined());
});

describe('go to definition', () => {
  test.each([
    ['a local that hides a global', 'int a;\nvoid f() {\n  int a;\n  $a++;\n}', 3],
    ['the overload that is called', 'void f(int) {}\nvoid f(float) {}\nvoid g() { f$(1.0f); }', 2],
    ['a body after its prototype', 'void f();\nvoid g() { $f(); }\nvoid f() {}', 3],
    ['a field', 'struct S {\n  int x;\n};\nint f(S s) { return s.$x; }', 2],
    ['a macro', '\n#define N 4\nint a[$N];', 2],
  ])('finds %s', (_, marked, line) =>
    expect(ask('definition', marked)).toMatchObject({ file: 'main.cu', line }),
  );

  test('crosses into another file', () => {
    const other = { name: 'other.cu', text: '\nvoid f() {}' };
    expect(ask('definition', 'void f();\nint main() { $f(); }', [other])).toMatchObject({
      file: 'other.cu',
      line: 2,
    });
  });

  test('never leads into our headers', () => expect(ask('definition', 'int a = $abs(1);')).toBeUndefined());
});

describe('hover', () => {
  test.each([
    [
      '__global__ void k() { __shared__ float tile[4][8]; $tile[0][0] = 1; }',
      '__shared__ float tile[4][8]',
      'shared',
    ],
    ['__global__ void k() { auto $i = threadIdx.x; }', 'unsigned int i', 'register'],
    ['__constant__ int $table[2];', '__constant__ int table[2]', 'constant'],
    ['int main() { const char *$name = "a"; }', 'const char *name', 'host'],
    ['#define $SQUARE(x) x * x', '#define SQUARE(x) x * x', undefined],
  ])('%s', (marked, declaration, space) => {
    const hover = ask('hover', marked);
    expect([hover.declaration, hover.space]).toEqual([declaration, space]);
  });

  test.each([
    ['__global__ void k() { int i = block$Idx.x; }', /grid/],
    ['__global__ void k() { __sync$threads(); }', /block/],
    ['__global__ void k(float *p) { atomic$Add(p, 1.0f); }', /indivisible/],
    ['__global__ void k(int *p) { atomic$Add_block(p, 1); }', /Adds.*one block/],
    ['__glo$bal__ void k() {}', /kernel/],
    ['// Doubles it.\nint twice(int);\nint a = tw$ice(1);', /Doubles it/],
    ['int main() { float *d; cudaMalloc(&d, 4); cudaFree($d); }', /points to global memory/],
  ])('explains %s', (marked, expected) =>
    expect(ask('hover', marked).explanation.join(' ')).toMatch(expected),
  );
});

test('names are coloured by where their data is', () => {
  const text = `
    __constant__ float weights[4];
    __device__ float first(const float *row) { return row[0]; }
    __global__ void k(float *in, int n) { __shared__ float tile[4]; float mine[2]; mine[0] = first(tile + 1); }
    int main() {
      float table[4], *heap = (float *)malloc(16), *device, *both, *mixed = heap;
      cudaMalloc((void **)&device, 16);
      cudaMallocManaged(&both, 16);
      mixed = device;
      k<<<1, 1>>>(device, 4);
    }`;
  const tokens = createAssistant({ files: [{ name: 'main.cu', text }] }, headerLibrary).spaceTokens(
    'main.cu',
  );
  const named = tokens.map(({ line, column, length, space }) => [
    text.split('\n')[line - 1].slice(column - 1, column - 1 + length),
    space,
  ]);
  expect(Object.fromEntries(named)).toEqual({
    weights: 'constant',
    row: 'shared',
    in: 'global',
    tile: 'shared',
    mine: 'local',
    table: 'host',
    heap: 'host',
    device: 'global',
    both: 'managed',
  });
});
