import { expect, test } from 'vitest';
import { extendedBits } from '../../src/compiler/lower/extended-literal';
import { compile, lower } from './support';

test.each([
  ['int n = 4; int cells[n];', '`n` is not `const`'],
  ['int f(); constexpr int n = f();', '`f` is not a `constexpr` function'],
  ['constexpr int f(int n) { return 1 / n; } constexpr int n = f(0);', 'divides by zero'],
  ['constexpr int a[2] = {}; constexpr int n = a[2];', 'outside the array'],
  ['constexpr int n = 1e10;', 'does not fit'],
  ['constexpr int f(int n) { return f(n + 1); } constexpr int n = f(0);', 'nests'],
  ['constexpr int f() { for (;;) {} } constexpr int n = f();', 'too many steps'],
  ['union U { int i; float f; }; constexpr U u{1}; constexpr float f = u.f;', 'one type as another'],
])('%s is refused with its reason', (source, reason) => {
  const [error] = compile(source).diagnostics;
  expect(error.code).toBe('not-constant');
  expect(JSON.stringify(error)).toContain(reason);
});

test('a branching recursion is evaluated once for each argument', () => {
  const { diagnostics } = compile(`
    constexpr long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    static_assert(fib(80) == 23416728348467685 && strlen("four") == 4);`);
  expect(diagnostics).toEqual([]);
});

test('a constant initialiser becomes bytes and pointers', () => {
  const { module } = lower(`
    struct Entry { short id; unsigned low : 3, high : 5; const char *name; float weight; };
    __constant__ Entry entry = {-2, 5, 1, "ab" + 1, 0.5f};`);
  const { bytes, pointers } = module.globals.find(({ space }) => space === 'constant');
  expect([...bytes]).toEqual([254, 255, 13, ...Array(16).fill(0), 0x3f]);
  expect(pointers).toMatchObject([{ offset: 8, target: { kind: 'global', offset: 1 } }]);
});

test.each([
  ['1.0', 0x3fff_8000000000000000n],
  ['0.1', 0x3ffb_cccccccccccccccdn],
  ['0x1.8p3', 0x4002_c000000000000000n],
  ['0.99999999999999999999999', 0x3fff_8000000000000000n],
  ['4e-4951', 1n],
  ['1e5000', 0x7fff_8000000000000000n],
])('the long double literal %s is rounded to nearest', (text, bits) => {
  expect(extendedBits(text)).toBe(bits);
});
