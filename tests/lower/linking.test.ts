import { expect, test } from 'vitest';
import { compileSource, run } from '../support/run';

const errorsOf = (source) => {
  const { diagnostics, files } = compileSource(source);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  return errors.map(({ code, span }) => `${files[span.file].name}:${span.line} ${code}`);
};

test('files share what is extern and keep what is static', () => {
  const report = run({
    'common.h': `#include <cstdio>
      extern int total;
      extern __device__ int scale;
      inline int ticket() { static int next; return ++next; }
      inline int visits = 0;
      struct Shape { virtual int sides() const; };
      __device__ int scaled(int n);
      __global__ void show(int n);
      void other();`,
    'main.cu': `#include "common.h"
      static int own = 1;
      static int which() { return own; }
      __global__ void show(int n) { printf("%d\\n", scaled(n) + scale); }
      int main() {
        ticket();
        try { other(); } catch (const Shape &shape) { printf("%d ", shape.sides()); }
        printf("%d %d %d %d\\n", which(), total, ticket(), ++visits);
      }`,
    'other.cu': `#include "common.h"
      int total = ticket() * 10;
      __device__ int scale = 3;
      static int own = 2;
      static int which() { return own; }
      int Shape::sides() const { return 4; }
      __device__ int scaled(int n) { return n * scale; }
      void other() { total += which(); visits++; show<<<1, 1>>>(5); cudaDeviceSynchronize(); throw Shape(); }`,
  });
  expect(report).toMatchObject({ status: 'ok', stdout: '18\n4 1 12 3 2\n', hazards: [] });
});

test('each side gets its own pass of a kernel template', () => {
  const report = run(`#include <cstdio>
    __device__ int offset = 10;
    template <class T> __host__ __device__ T side() {
    #ifdef __CUDA_ARCH__
      return offset;
    #else
      return 1;
    #endif
    }
    template <class F> __global__ void apply(F f) { printf("%d\\n", f() + side<int>()); }
    int main() {
      int captured = side<int>();
      cudaMemcpyToSymbol(offset, &(captured *= 100), sizeof captured);
      apply<<<1, 1>>>([=] __device__ { return captured + side<int>(); });
      cudaDeviceSynchronize();
    }`);
  expect(report).toMatchObject({ status: 'ok', stdout: '300\n', hazards: [] });
});

test.each([
  ['a missing main', '__global__ void k() {}', 'main.cu:1 missing-main'],
  ['a function', 'int f(int);\nint main() {\nreturn f(1); }', 'main.cu:3 undefined-reference'],
  [
    'a call that never runs',
    'int f();\nint g() { return f(); }\nint main() {}',
    'main.cu:2 undefined-reference',
  ],
  ['a kernel', '__global__ void k();\nint main() { k<<<1, 1>>>(); }', 'main.cu:2 undefined-reference'],
  [
    'a static member',
    'struct S { static int n; };\nint main() { return S::n; }',
    'main.cu:2 undefined-reference',
  ],
  [
    "another file's static",
    { 'a.cu': 'extern int n;\nint main() { return n; }', 'b.cu': 'static int n;' },
    'a.cu:2 undefined-reference',
  ],
  [
    'a function defined twice',
    { 'a.cu': 'int f() { return 1; }\nint main() {}', 'b.cu': '\nint f() { return 2; }' },
    'b.cu:2 multiple-definition',
  ],
  [
    'a variable defined in a header',
    { 'n.h': 'int n;', 'a.cu': '#include "n.h"\nint main() {}', 'b.cu': '#include "n.h"' },
    'n.h:1 multiple-definition',
  ],
  [
    'threadIdx reached from the host',
    '__host__ __device__ int id() {\nreturn threadIdx.x; }\nint main() { return id(); }',
    'main.cu:2 device-variable-on-host',
  ],
])('linking reports %s', (_, source, error) => {
  expect(errorsOf(source)).toEqual([error]);
});

test('a constant that follows `extern "C"` is shared between files', () => {
  const report = run({
    'main.cu': 'extern "C" const int LIMIT;\nint main() { return LIMIT; }',
    'other.cu': 'extern "C" const int LIMIT = 4;',
  });
  expect(report.exitCode).toBe(4);
});
