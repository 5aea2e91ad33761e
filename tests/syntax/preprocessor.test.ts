import { describe, expect, test } from 'vitest';
import { located, preprocessText } from './support';

function expand(text) {
  const { tokens, diagnostics } = preprocessText(text);
  expect(diagnostics).toEqual([]);
  return tokens.map((token) => token.text).join(' ');
}

// Expected values are what `g++ -E` prints.
describe('expansion', () => {
  test.each([
    ['a macro does not expand inside itself', '#define a a b\n#define b a\na', 'a a'],
    ['a name without arguments stays', '#define f(x) x\nf + f(f)(1)', 'f + f ( 1 )'],
    [
      'a replacement is rescanned with what follows',
      '#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)',
      '2 * 9 * g',
    ],
    ['# keeps spaces and escapes quotes', '#define s(x) #x\ns( a  +\n "b\\n" )', '"a + \\"b\\\\n\\""'],
    ['# and ## see unexpanded arguments', '#define N 4\n#define s(x) #x x##1 x\ns(N)', '"N" N1 4'],
    ['## with empty operands', '#define t(a,b,c) a##b##c\nt(1,,3) t(,,) t(,4,5) t(+,,=)', '13 45 +='],
    ['a pasted name expands', '#define AB 7\n#define c(a,b) a##b\nc(A,B)', '7'],
    ['variadic', '#define p(f, ...) q(f, __VA_ARGS__)\np(1, 2, (3, 4))', 'q ( 1 , 2 , ( 3 , 4 ) )'],
    ["GNU's comma", '#define p(f, r...) q(f, ##r)\np(1) p(1, 2)', 'q ( 1 ) q ( 1 , 2 )'],
    [
      '__VA_OPT__',
      '#define E\n#define p(...) q(0 __VA_OPT__(,) __VA_ARGS__)\np(E) p(1)',
      'q ( 0 ) q ( 0 , 1 )',
    ],
    ['a directive among arguments', '#define f(x) x\nf(1\n#if 0\n2\n#endif\n3)', '1 3'],
    ['__LINE__ in a body and in an argument', '#define f(a) __LINE__ a\nf(\n__LINE__)', '2 3'],
    ['#line', '#line 40 "x.cu"\n__LINE__ __FILE__', '40 "x.cu"'],
    ['__COUNTER__', '#define f(a) a a\nf(__COUNTER__) __COUNTER__', '0 0 1'],
    ['pragmas leave nothing', '#define U _Pragma("unroll")\nU a\n#pragma omp parallel\nb', 'a b'],
    ['push_macro', '#define A 1\n#pragma push_macro("A")\n#undef A\nA\n#pragma pop_macro("A")\nA', 'A 1'],
  ])('%s', (_, text, expected) => expect(expand(text)).toBe(expected));

  test('body tokens land on the use, and arguments stay where they are', () => {
    const { tokens } = preprocessText('#define CHECK(x) test(x)\n\nCHECK(\n  value)');
    expect(tokens.map(({ text, span }) => `${text}@${span.line}`)).toEqual([
      'test@3',
      '(@3',
      'value@4',
      ')@3',
    ]);
  });
});

describe('conditions', () => {
  test.each([
    ['-1 < 0u', false],
    ['(2 || 1 / 0) && 7 / -2 == -3', true],
    ['0 ? 1 / 0 : 1 << 62 > 0', true],
    ["'a' == 97 and not UNDEFINED", true],
    ['defined __CUDACC__ && !defined(__CUDA_ARCH__) && !defined(_WIN32)', true],
    ['defined(__host__) && __cplusplus == 201703L', true],
    ['__has_include(<present.h>) && !__has_include("absent.h")', true],
  ])('%s', (condition, holds) => {
    expect(expand(`#if ${condition}\nyes\n#else\nno\n#endif`)).toBe(holds ? 'yes' : 'no');
  });

  test('a skipped group may hold anything', () => {
    expect(expand("#if 0\n#if (\ndon't @\n#else\n#bad\n#endif\n#elif 1\na\n#elif 1/0\nb\n#endif")).toBe('a');
  });
});

describe('mistakes', () => {
  test.each([
    ['#ifdef A\n', '1 unclosed-conditional'],
    ['\n#endif', '2 invalid-directive'],
    ['#if 1 +\n#endif', '1 invalid-condition'],
    ['#if sizeof(int)\n#endif', '1 invalid-condition'],
    ['#inlcude <a>', '1 unknown-directive'],
    ['#include <a', '1 invalid-include'],
    ['#error stop', '1 error-directive'],
    ['#define f(a,) a', '1 invalid-macro'],
    ['#define f(a) #b', '1 invalid-macro'],
    ['#define A 1\n#define A 1\n#define A 2', '3 macro-redefined'],
    ['#define f(a) a\nf(1, 2)', '2 macro-argument-count'],
    ['#define f(a) a\nf(g();\nh();', '2 missing-token'],
    ['#define f(a) a##+\nf(x)', '2 invalid-paste'],
    ['a /* b', '1 unclosed-comment'],
  ])('%j', (text, expected) => expect(located(preprocessText(text).diagnostics)).toEqual([expected]));

  test('expansion is bounded', () => {
    const doubling = `#define d(x) x x\n${'d('.repeat(40)}1${')'.repeat(40)}`;
    expect(located(preprocessText(doubling).diagnostics)).toEqual(['2 unsupported']);
  });
});
