import { describe, expect, test } from 'vitest';
import { compile } from '../../src/compiler/compile';
import { headerLibrary } from '../../src/headers';
import { run } from '../support/run';
import { applyFix, located } from './support';

const compileText = (text, headers = headerLibrary) =>
  compile({ files: [{ name: 'main.cu', text }] }, headers);
const errorsIn = (text) => compileText(text).diagnostics.filter(({ severity }) => severity === 'error');

describe('a brace too few or too many', () => {
  const PROGRAM = [
    'struct Counter {',
    '  int count;',
    '  void add() { count++; }',
    '  int get() { return count; }',
    '};',
    'int main() {',
    '  Counter counter{};',
    '  for (int i = 0; i < 3; i++) {',
    '    counter.add();',
    '    counter.count += i;',
    '  }',
    '  return counter.get();',
    '}',
    '',
  ].join('\n');
  const squeeze = (text) => text.replace(/\s/g, '');

  test.each([
    ['in a method', 'count++; }', 'count++;'],
    ['after a loop', '+= i;\n  }', '+= i;'],
    ['before a loop', 'i++) {', 'i++)'],
    ['in the middle', 'counter{};', 'counter{};\n  }'],
    ['at the end', 'get();\n}', 'get();'],
  ])('%s gives one error, whose fix restores the program', (_, from, to) => {
    const broken = PROGRAM.replace(from, to);
    const errors = errorsIn(broken);
    expect(errors).toHaveLength(1);
    expect(squeeze(applyFix(broken, errors[0].fix))).toBe(squeeze(PROGRAM));
  });
});

describe('after a syntax error', () => {
  test('the checker still finds mistakes elsewhere', () => {
    const text = 'int main() {\n  first = 1;\n  int a = 1\n  return second;\n}';
    expect(located(errorsIn(text))).toEqual(['2 unknown-name', '3 missing-token', '4 unknown-name']);
  });

  test('it keeps quiet about what the broken line declared', () => {
    expect(located(errorsIn('int main() {\n  int a = 1 b = 2;\n  return a + b;\n}'))).toEqual([
      '2 missing-token',
    ]);
  });

  test("a mistake in a macro's body is reported at its first use only", () => {
    const text =
      '#define TWICE(x) do { x; x; } while (0\nint main() {\n  TWICE(rand());\n  TWICE(rand());\n}';
    expect(located(errorsIn(text))).toEqual(['3 missing-token']);
  });
});

test('__CUDA_ARCH__ gives each side its own code', () => {
  const report = run(`
    __host__ __device__ int arch() {
    #ifdef __CUDA_ARCH__
      return __CUDA_ARCH__;
    #else
      return 0;
    #endif
    }
    __global__ void k() { printf("%d\\n", arch()); }
    int main() { printf("%d\\n", arch()); k<<<1, 1>>>(); cudaDeviceSynchronize(); }`);
  expect(report.stdout).toBe('0\n900\n');
});

test('a file as Visual Studio saves it compiles', () => {
  const lines = [
    '#include "device_launch_parameters.h"',
    '__global__ void k() {}',
    'int main() { k << <1, 2 >> > (); }',
  ];
  expect(compileText(`\ufeff${lines.join('\r\n')}`).diagnostics).toEqual([]);
});

describe('a .c file', () => {
  const withC = (text) =>
    compile(
      {
        files: [
          { name: 'main.cu', text: 'extern "C" int helper(); int main() { return helper(); }' },
          { name: 'helper.c', text },
        ],
      },
      headerLibrary,
    );

  test('links as C', () => expect(withC('int helper(void) { return 0; }').diagnostics).toEqual([]));

  test('is told that it was read as C++', () => {
    const [error] = withC('int helper(void) { int new = 0; return new; }').diagnostics;
    expect(error.notes.at(-1).text).toContain('as C++');
  });
});

test('errors after something unsupported are held back, since they may follow from it', () => {
  expect(located(errorsIn('int a = before;\ndouble _Complex z;\nint main() { return after; }'))).toEqual([
    '1 unknown-name',
    '2 unsupported',
  ]);
});

test('std::vector is visible without its include only beside an extended lambda, as with nvcc', () => {
  const use = 'return std::vector<int>(2).size();';
  expect(errorsIn(`int main() { ${use} }`).map(({ code }) => code)).toEqual(['unknown-name']);
  expect(errorsIn(`int main() { auto one = [] __device__ () { return 1; }; ${use} }`)).toEqual([]);
});

test('a fault of our own is a diagnostic in the program, not an exception', () => {
  const broken = {
    ...headerLibrary,
    read: (name) => (name === 'a.h' ? 'inline void f() { + }' : headerLibrary.read(name)),
  };
  const { diagnostics, module } = compileText('#include <a.h>\nint main() { f(); }', broken);
  expect(module).toBeUndefined();
  expect(diagnostics).toMatchObject([{ code: 'internal-error', span: { file: 0 } }]);
});
