import { describe, expect, test } from 'vitest';
import { applyFix, located, parseText } from './support';

const inMain = (body) => `__global__ void k(int n) {} int main() { int x = 0;\n${body}\n}`;

/** Each has one mistake. nvcc refuses each on that line or, for a missing token, at the token after it. */
const MISTAKES = [
  ['no semicolon', inMain('  x = 1\n  x++;'), '2 missing-token'],
  ['no closing parenthesis', inMain('  x = (x + 1;'), '2 missing-token'],
  [
    'no closing parenthesis in a condition',
    inMain('  if ((x > 0) && (x < 3) {\n    x++;\n  }'),
    '2 missing-token',
  ],
  ['a parenthesis too many', inMain('  x = (x + 1));'), '2 unexpected-token'],
  ['no parentheses', inMain('  if x > 0 {\n    x++;\n  }'), '2 missing-token'],
  ['commas in a for', inMain('  for (int i = 0, i < 3, i++) {\n    x++;\n  }'), '2 missing-token'],
  ['no operand', inMain('  x = x +;'), '2 unexpected-token'],
  ['a semicolon after if', inMain('  if (x); {\n  } else {\n  }'), '3 else-without-if'],
  ['else with a condition', inMain('  if (x) {}\n  else (x > 1) {\n  }'), '3 unexpected-token'],
  ['a misspelt return', inMain('  retrun 0;'), '2 misspelt-keyword'],
  ['a keyword as a name', inMain('  int new = 1;'), '2 unexpected-token'],
  ['an unclosed string', inMain('  f("a, x);\n  x++;'), '2 unclosed-literal'],
  ['a stray character', inMain('  x = 1 + @2;'), '2 stray-character'],
  ['two angles to open a launch', inMain('  k<<1, 1>>>(x);'), '2 invalid-launch'],
  ['two angles to close a launch', inMain('  k<<<1, 1>>(x);'), '2 invalid-launch'],
  ['a launch with no arguments', inMain('  k<<<1, 1>>>;'), '2 invalid-launch'],
  ['a nested function', 'int main() {\n  int f() { return 1; }\n}', '2 nested-function'],
  ['an unclosed list', inMain('  int a[] = {1, 2;'), '2 missing-token'],
  ['an unclosed block', 'void f(int x) {\n  if (x) {\n    x++;\n}\nint main() {\n}', '5 missing-token'],
  [
    'a brace too many',
    'void f(int x) {\n  if (x)\n    x++;\n  }\n  x++;\n  x--;\n}',
    '5 statement-outside-function',
  ],
  ['no opening brace', 'int main()\n  int x = 0;\n  return x;\n}', '1 missing-token'],
  ['a semicolon before a body', 'int main();\n{\n  return 0;\n}', '2 unexpected-token'],
  ['no semicolon after a struct', 'struct A {\n  int x;\n}\n\nA make();', '3 missing-token'],
  ['no colon after public', 'class A {\npublic\n  int x;\n};', '2 missing-token'],
  ['a mistake in a method', 'struct A {\n  int f() { return 1 +; }\n  int y;\n};', '2 unexpected-token'],
  ['one underscore', '_global_ void k() {}', '1 misspelt-keyword'],
  ['a kernel without void', '__global__ k() {}', '1 missing-type'],
  ['define without #', 'define N 4\nint x;', '1 unknown-directive'],
  ['a #define with a semicolon', '#define N 4;\nint a[N];\nint b[N];', '2 macro-punctuation'],
  ['a #define with =', '#define N = 4\nint a[N];', '2 macro-punctuation'],
];

describe.each(MISTAKES)('%s', (_, text, expected) => {
  test('gives one error, and any fix removes it', () => {
    const { diagnostics } = parseText(text);
    expect(located(diagnostics)).toEqual([expected]);
    const { fix } = diagnostics[0];
    if (fix) expect(parseText(applyFix(text, fix)).diagnostics).toEqual([]);
  });

  test('does not hide the next mistake', () => {
    const { diagnostics } = parseText(`${text}\nvoid later() { int y = ; }`);
    expect(located(diagnostics)).toEqual([expected, `${text.split('\n').length + 1} unexpected-token`]);
  });
});

test('a half-typed statement keeps what was typed', () => {
  const { block } = parseText('void f() {\n  int a = g(1, b.\n}').units[0].items[0].body();
  const [{ declarator, initializer }] = block.statements[0].declaration.declarators;
  expect(declarator.name.last.text).toBe('a');
  expect(initializer.value.arguments.map(({ kind }) => kind)).toEqual(['integer', 'member']);
});

test.each([
  ['parentheses', `int x = ${'('.repeat(20_000)}`],
  ['blocks', `void f() ${'{'.repeat(20_000)}`],
  ['template arguments', `template <class> struct A; ${'A<'.repeat(20_000)}`],
  ['classes', 'struct A { '.repeat(5000)],
  ['sums', `int x = 1${' + 1'.repeat(20_000)};`],
])('%s without end are refused, not followed', (_, text) => {
  expect(parseText(text).diagnostics.map(({ code }) => code)).toContain('unsupported');
});

test('text that is not C++ stops after a screenful of errors', () => {
  expect(parseText('def f(x):\n  return x\n'.repeat(500)).diagnostics).toHaveLength(50);
});
