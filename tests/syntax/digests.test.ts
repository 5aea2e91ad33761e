import { describe, expect, test } from 'vitest';
import { readHeaders } from '../../scripts/header-digests.js';
import { check } from '../../src/compiler/check';
import { compile } from '../../src/compiler/compile';
import { parseProgram } from '../../src/compiler/program';
import { digestHeaders } from '../../src/compiler/program/digest-headers';
import { spellMacro } from '../../src/compiler/preprocess/macro';
import { printModule } from '../../src/ir/print';

function librariesOf(texts) {
  const plain = { read: (name) => texts.get(name), missingLibrary() {} };
  const digests = digestHeaders(plain, [...texts.keys()]);
  return { plain, digests, digested: { ...plain, digest: (name) => JSON.stringify(digests.get(name)) } };
}

const parseText = (text, headers) => parseProgram({ files: [{ name: 'main.cu', text }] }, headers);

describe('a digested header', () => {
  const PRELUDE = `#pragma once
#define RESULT int
#define TWINS(name) constexpr RESULT name() { return 1; } template <int N> constexpr RESULT name##Of() { return N; }
TWINS(first)
#undef RESULT
#define RESULT char
namespace inner {
TWINS(second)
template <class T> struct Box {
#define WIDTH 3
    typedef T Item;
    template <int N> static constexpr int get() { return N * WIDTH; }
#undef WIDTH
};
using Bytes = Box<char>;
}
#undef TWINS
`;
  const { digested, digests } = librariesOf(
    new Map([
      ['ww/prelude.h', PRELUDE],
      [
        'more.h',
        '#pragma once\nnamespace inner {\ntemplate <> struct Box<long> {\n    typedef short Half;\n};\n}\n',
      ],
      ['choice.h', '#ifdef NDEBUG\nint quiet;\n#endif\n'],
    ]),
  );

  function errorsOf(text, headers = digested) {
    const { units, files, diagnostics } = parseText(text, headers);
    return [...diagnostics, ...check(units, files).diagnostics];
  }

  test('expands each declaration with the macros of its own place', () => {
    expect(
      errorsOf(`
        static_assert(firstOf<7>() == 7 && sizeof(first()) == 4);
        static_assert(inner::second() == 1 && sizeof(inner::secondOf<2>()) == 1);
        RESULT TWINS, WIDTH;`),
    ).toEqual([]);
  });

  test('shows the parser the members of its classes, through aliases and later specialisations', () => {
    expect(
      errorsOf(`#include <more.h>
        int a = sizeof(inner::Bytes::Item *), b = sizeof(inner::Box<long>::Half *);
        static_assert(inner::Bytes().get<2>() == 6);`),
    ).toEqual([]);
  });

  test('is not read for names that are not used, though they are known', () => {
    const spoiled = { ...digested, read: (name) => digested.read(name)?.replace('Item;', '#?#?;') };
    expect(errorsOf('int a = first();', spoiled)).toEqual([]);
    expect(errorsOf('inner::Byte *b;', spoiled)[0].help).toContain('Bytes');
  });

  test('has no conditionals', () => {
    expect([...digests.keys()]).toEqual(['ww/prelude.h', 'more.h']);
  });
});

/** Every declaration as text, with all its lazy parts read, in the given order. */
function treesOf({ units }, order) {
  const flatten = (node) => {
    if (node.kind === 'unparsed-group') return node.parse().flatMap(flatten);
    if (node.kind === 'unparsed-function') return [node.parse()];
    return node.kind !== 'template' && node.declarations ? order(node.declarations).flatMap(flatten) : [node];
  };
  const spell = (_, value) => {
    if (typeof value === 'function') return value();
    if (typeof value === 'bigint') return `${value}`;
    if (value instanceof Set) return [...value];
    return value?.endColumn ? `${value.file}:${value.line}:${value.column}` : value;
  };
  return order(units[0].items)
    .flatMap(flatten)
    .map((node) => JSON.stringify(node, spell))
    .sort();
}

describe('our headers', () => {
  const texts = readHeaders();
  const { plain, digested } = librariesOf(texts);

  // The digests were made in the opposite order, and with neither setting.
  test('give the same macros and trees from their digests, even when read backwards', () => {
    const includes = [...texts.keys()]
      .filter((name) => !name.startsWith('ww/'))
      .map((name) => `#include <${name}>\n`);
    const text = `#define NDEBUG\n#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n${includes.reverse().join('')}`;
    const [whole, lazy] = [plain, digested].map((headers) => parseText(text, headers));
    const macrosOf = ({ macros }) => [...macros[0].values()].map(spellMacro).sort();
    expect(lazy.diagnostics).toEqual([]);
    expect(macrosOf(lazy)).toEqual(macrosOf(whole));
    const [expected, actual] = [
      treesOf(whole, (nodes) => nodes),
      treesOf(lazy, (nodes) => nodes.toReversed()),
    ];
    const known = new Set(expected);
    expect(actual.filter((tree) => !known.has(tree))).toEqual([]);
    expect(actual).toHaveLength(expected.length);
    expect(expected.length).toBeGreaterThan(4000);
  });

  function compileBoth(text) {
    const [whole, lazy] = [plain, digested].map((headers) => {
      const { diagnostics, module } = compile({ files: [{ name: 'main.cu', text }] }, headers);
      return { diagnostics, code: module && printModule(module) };
    });
    expect(lazy).toEqual(whole);
    return lazy;
  }

  test("give the same code when the student's macros have names that they use", () => {
    const { diagnostics, code } = compileBoth(`
      #define T 4
      #define count 3
      #define min(a, b) ((a) < (b) ? (a) : (b))
      #define __WW_NATIVE(name) nonsense
      #undef NULL
      #include <iostream>
      #include <vector>
      #undef M_PI
      #define M_PI 3
      __global__ void fill(float *out) { *out = min(sqrtf(M_PI), __fadd_rn(T, count)); }
      int main() {
        std::vector<float> values(T, std::pow(2, count));
        fill<<<1, 1>>>(nullptr);
        std::cout << values[0] << make_int2(EOF, INT_MAX).y << std::endl;
      }`);
    expect(diagnostics).toEqual([]);
    expect(code).toContain('fill');
  });

  test('give the same messages, with the same notes and suggestions', () => {
    const { diagnostics } = compileBoth(`
      #include <string>
      #define EOF 7
      struct float2 { int a; };
      int main() {
        std::strng name;
        atomicAdd("a", 1);
        return cudaMaloc(0, 1) + std::string().sise();
      }`);
    expect(diagnostics.length).toBeGreaterThan(4);
  });
});
