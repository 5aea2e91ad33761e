import { expect, test } from 'vitest';
import { diagnose } from './support';

function applyFix(source, { edits: [{ span, text }] }) {
  const lines = source.split('\n');
  const line = lines[span.line - 1];
  lines[span.line - 1] = line.slice(0, span.column - 1) + text + line.slice(span.endColumn - 1);
  return lines.join('\n');
}

test.each([
  ['__global__ void k(int *a) { a[threadIDx.x] = 1; }', 'a[threadIdx.x]'],
  ['__global__ void k() { int i = threadIdx; }', 'threadIdx.x'],
  ['__global__ void k() { __synchthreads(); }', '__syncthreads()'],
  ['void f(float *d) { cudaMalloc(d, 4); }', 'cudaMalloc(&d, 4)'],
  ['void f() { float *h = malloc(4); }', '(float *)malloc(4)'],
  ['__global__ void k() {}\nvoid f() { k(); }', 'k<<<1, 1>>>()'],
  ['struct P { int x; };\nint f(P *p) { return p.x; }', 'p->x'],
  ['struct P { int width; };\nint f(P p) { return p.widht; }', 'p.width'],
  ['#include <vector>\nvector<int> v;', 'std::vector<int> v'],
  ['std::deque<int> d;', '#include <deque>'],
  [
    '#include <vector>\nvoid f(std::vector<int> v, int *d) { cudaMemcpy(d, v, 4, cudaMemcpyHostToDevice); }',
    'v.data()',
  ],
  ['#include <iostream>\nvoid f(int n) { std::cin << n; }', 'std::cin >> n'],
  [
    'template <class T> struct B { T v; };\ntemplate <class T> struct D : B<T> { T f() { return v; } };\nint x = D<int>().f();',
    'this->v',
  ],
  ['__global__ int counter;', '__device__ int counter'],
])('one click repairs %s', (source, expected) => {
  const [diagnostic, ...others] = diagnose(source);
  expect(others).toEqual([]);
  const repaired = applyFix(source, diagnostic.fix);
  expect(repaired).toContain(expected);
  expect(diagnose(repaired)).toEqual([]);
});

test('says which template parameter two arguments disagree about', () => {
  const [{ message }] = diagnose('template <class T> void f(T, T);\nvoid g() { f(1, 2.0f); }');
  expect(message).toBe(
    '`f` cannot be called with (`int`, `float`): `T` would have to be both `int` and `float`',
  );
});

test('names the use for which a template was instantiated', () => {
  const [{ span, notes }] = diagnose('template <class T> void f(T t) { t.x; }\nvoid g() { f(1); }');
  expect([span.line, notes.at(-1).span.line]).toEqual([1, 2]);
});

test.each([
  'template <int N> struct A { static const int v = A<N + 1>::v; };\nint x = A<0>::v;',
  'template <int N> void f() { f<N + 1>(); }\nint main() { f<0>(); }',
  'template <class T> auto f(T t) { return f(&t); }\nint main() { f(0); }',
  'int f(int = f());\nint x = f();',
])('gives up on endless recursion in %s', (source) => {
  expect(diagnose(source).map(({ code }) => code)).toEqual(['too-deep']);
});

test('refuses a second definition in another file, unless it is static or inline', () => {
  const shared = 'static int a() { return 1; }\ninline int b() { return 2; }\nconst int c = 3;\nint d;\n';
  const found = diagnose({ 'one.cu': shared, 'two.cu': shared });
  expect(found.map(({ code, span }) => [code, span.line])).toEqual([['multiple-definition', 4]]);
});

test('a `.c` file converts as C does', () => {
  const source = '#include <stdlib.h>\nenum E { A };\nint *make(void) { enum E e = 0; return malloc(4); }';
  expect(diagnose({ 'helper.c': source })).toEqual([]);
  expect(diagnose({ 'helper.cu': source }).map(({ code }) => code)).toEqual([
    'cannot-convert',
    'cannot-convert',
  ]);
});

test('a pack element that nothing deduces rules its template out', () => {
  const found = diagnose('template <class... T> void f(T...);\nvoid g() { f(1, {2}, 3); }');
  expect(found.map(({ code }) => code)).toEqual(['no-matching-function']);
});
