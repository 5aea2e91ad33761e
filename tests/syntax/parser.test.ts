import { describe, expect, test } from 'vitest';
import { parseExpression, parseText, show, showDerivations } from './support';

const DECLARED = `
  struct T { using type = int; static const int value = 1; template <int N> int get(); int size; };
  template <class A, int N = 0> struct Box { using type = A; };
  template <int N> __global__ void kernel(int);
  int a, b, c;`;

function declarations(text) {
  const { units, diagnostics } = parseText(text);
  expect(diagnostics).toEqual([]);
  return units[0].items;
}

describe('expressions', () => {
  test.each([
    ['a + b * c << 1 & a == b', '(((a + (b * c)) << 1) & (a == b))'],
    ['a ? b : c = 1', 'conditional(a, b, (c = 1))'],
    ['(T) - a', 'cast(type(T), (-a))'],
    ['(b) - a', '(b - a)'],
    ['(T::type) * a', 'cast(type(T::type), (*a))'],
    ['(T::value) * a', '(T::value * a)'],
    ['(Box<int>::type)(a)', 'cast(type(Box<type(int)>::type), a)'],
    ['(T()).size', 'T().size'],
    ['(int(a) + 1)', '(construct(type(int), parentheses()) + 1)'],
    ['(Misspelt *)a', 'cast(type(Misspelt pointer), a)'],
    ['sizeof(T) * a', '(sizeof(type(T)) * a)'],
    ['a < b > c', '((a < b) > c)'],
    ['a >> b >= c', '((a >> b) >= c)'],
    ['Box<Box<T, (4 >> 1)>>()', 'Box<Box<T, (4 >> 1)>>()'],
    ['Box<int (*)(T), T::value < 2>()', 'Box<type(int (1) pointer), (T::value < 2)>()'],
    ['T().get<1>()', 'T().get<1>()'],
    ['T().size < a || b > (c)', '((T().size < a) || (b > c))'],
    ['new (a) T *[b]', 'new(type(T pointer [b]))'],
    ['(a + ... + b)', 'fold(a + b)'],
    ['(..., a)', 'fold(, a)'],
    ['kernel<2><<<{2, 2}, b>>>(c)', 'launch kernel<2> [list(), b] (c)'],
    ['kernel<2> << <a >> 1, b>>>(c)', 'launch kernel<2> [(a >> 1), b] (c)'],
    ['kernel<2> << <a, b > c >> > (c)', 'launch kernel<2> [a, (b > c)] (c)'],
  ])('%s', (text, expected) => {
    const { expression, diagnostics } = parseExpression(text, DECLARED);
    expect(diagnostics).toEqual([]);
    expect(show(expression)).toBe(expected);
  });
});

describe('declarators, from the base type outwards', () => {
  test.each([
    ['int *x[2][3];', 'pointer [3] [2]'],
    ['int (*x)[2];', '[2] pointer'],
    ['void (*x(int, void (*)(int)))(int);', '(1) pointer (2)'],
    ['int (T::*x)(void) const;', '(0) member-pointer'],
    ['T x();', '(0)'],
    ['T x(T());', '(1)'],
    ['T x(T(a), 1);', ''],
    ['T x(a * b);', ''],
    ['int x(Misspelt *p);', '(1)'],
  ])('%s', (text, expected) => {
    const [{ declarator }] = declarations(DECLARED + text).at(-1).declarators;
    expect(showDerivations(declarator.derivations)).toBe(expected);
  });
});

describe('a statement', () => {
  test.each([
    ['T * x;', 'declaration'],
    ['a * b;', 'expression'],
    ['int T; T * a;', 'expression'],
    ['T(x);', 'declaration'],
    ['T(a).size++;', 'expression'],
    ['T{}.size++;', 'expression'],
    ['Box<int>::type *x;', 'declaration'],
    ['auto &[x, y] = a;', 'declaration'],
    ['flaot x = 1;', 'declaration'],
    ['vector<int> x(3);', 'declaration'],
    ['undeclared(a);', 'expression'],
    ['[[fallthrough]];', 'empty'],
    ['if (int x = a; x > 0) {}', 'if'],
    ['for (auto &x : {a, b}) {}', 'range-for'],
  ])('%s is a %s', (text, kind) => {
    const { block } = declarations(`${DECLARED} void f() { ${text} }`).at(-1).body();
    expect(block.statements.at(-1).kind).toBe(kind);
  });

  test('in a method sees members declared later, and those of bases', () => {
    const text = 'struct B { using U = int; }; struct D : B { void f() { T * x; (U) - 1; } int T, x; };';
    const [method] = declarations(`struct T; ${text}`).at(-1).specifiers.type.members;
    const statements = method.body().block.statements;
    expect(statements.map(({ expression }) => expression.kind)).toEqual(['binary', 'cast']);
  });
});

describe('CUDA and GNU', () => {
  test('keywords and attributes are kept', () => {
    const [kernel, pointer] = declarations(`
      __global__ void __launch_bounds__(256) k(float *__restrict__ p) __attribute__((__unused__));
      [[ww::native("n")]] float *__device__ f();`);
    expect(kernel.specifiers.attributes).toMatchObject([
      { name: 'launch_bounds', arguments: [{ value: 256n }] },
    ]);
    expect(kernel.declarators[0].declarator.attributes).toMatchObject([{ name: 'unused' }]);
    expect([...pointer.specifiers.keywords.keys()]).toEqual(['__device__']);
    expect(pointer.specifiers.attributes).toMatchObject([{ name: 'ww::native', arguments: [{ text: 'n' }] }]);
  });

  test('asm keeps its operands', () => {
    const [f] = declarations('void f(int x) { asm volatile("a %0;" :: "r"(x) : "memory"); }');
    expect(f.body().block.statements).toMatchObject([
      { volatile: true, template: 'a %0;', outputs: [], inputs: [{ constraint: 'r' }], clobbers: ['memory'] },
    ]);
  });

  test('#pragma pack reaches the classes under it', () => {
    const items = declarations('#pragma pack(push, 2)\nstruct A {};\n#pragma pack(pop)\nstruct B {};');
    expect(items.map(({ specifiers }) => specifiers.type.pack)).toEqual([2, undefined]);
  });
});
