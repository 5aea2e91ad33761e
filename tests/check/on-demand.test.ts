import { expect, test } from 'vitest';
import { check } from '../../src/compiler/check';
import { parseProgram } from '../../src/compiler/program';

const PRELUDE = `
#define RESULT int
#define TWINS(name) constexpr RESULT name() { return 1; } template <int N> constexpr RESULT name##Of() { return N; }
#define LATER(name) __ww_on_demand(name, template name##Of) { TWINS(name) }
LATER(first)
#undef RESULT
#define RESULT char
namespace inner { LATER(second) }
#undef RESULT
#undef TWINS
__ww_on_demand(unused) { this is never parsed }
`;
const headers = { read: (name) => (name === 'ww/prelude.h' ? PRELUDE : undefined), missingLibrary() {} };

function errorsOf(text) {
  const { units, files, diagnostics } = parseProgram({ files: [{ name: 'main.cu', text }] }, headers);
  return [...diagnostics, ...check(units, files).diagnostics];
}

test('a block of a header is expanded when named, with the macros of its own place', () => {
  expect(
    errorsOf(`
      static_assert(firstOf<7>() == 7 && sizeof(first()) == 4);
      static_assert(inner::second() == 1 && sizeof(inner::secondOf<2>()) == 1);`),
  ).toEqual([]);
});

test('its names are known before it is expanded', () => {
  expect(errorsOf('int a = firstof<1>();')[0].help).toContain('firstOf');
});
