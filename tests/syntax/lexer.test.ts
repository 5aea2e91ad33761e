import { describe, expect, test } from 'vitest';
import { lex } from '../../src/compiler/lex/lexer';
import { applyFix, located, parseExpression, parseText } from './support';

const texts = (source) =>
  lex(source, 0)
    .tokens.slice(0, -1)
    .map((token) => token.text);
const literal = (text) => parseExpression(text).expression;

describe('tokens', () => {
  test.each([
    ['a+++++b', ['a', '++', '++', '+', 'b']],
    ['0x1e+1 1.e-3f .5', ['0x1e+1', '1.e-3f', '.5']],
    ['v<::std::x> a<:1:>', ['v', '<', '::', 'std', '::', 'x', '>', 'a', '[', '1', ']']],
    ['"a // b" /* " */ \'"\'', ['"a // b"', `'"'`]],
    ['"%"PRIu64 "a"s', ['"%"', 'PRIu64', '"a"s']],
    ['R"x(a)"b)x" größe', ['R"x(a)"b)x"', 'größe']],
    ['ab\\\ncd // comment \\\n still', ['abcd']],
  ])('%s', (source, expected) => expect(texts(source)).toEqual(expected));

  test('a byte-order mark and CRLF change no token or position', () => {
    const source = '#define A \\\n  1\nint x = A; // done\n';
    expect(lex(`\ufeff${source.replaceAll('\n', '\r\n')}`, 0)).toEqual(lex(source, 0));
  });

  test('a token after a spliced line keeps its place in the editor', () => {
    expect(lex('a \\\n  bc', 0).tokens[1].span).toEqual({
      file: 0,
      line: 2,
      column: 3,
      endLine: 2,
      endColumn: 5,
    });
  });
});

describe('literals', () => {
  test.each([
    ['2147483647', 'int', 2147483647n],
    ['2147483648', 'long', 2147483648n],
    ['0x80000000', 'unsigned int', 2147483648n],
    ['0x8000000000000000', 'unsigned long', 1n << 63n],
    ["1'000ull", 'unsigned long long', 1000n],
    ['0b101L', 'long', 5n],
    ['017u', 'unsigned int', 15n],
    ['0.1f', 'float', Math.fround(0.1)],
    ['0x1.8p1', 'double', 3],
    ['4.9406564584124654e-324', 'double', 5e-324],
    ['1.7976931348623157e308', 'double', Number.MAX_VALUE],
    ['1e40f', 'float', Infinity],
    // Just above a tie between two floats, which a double cannot see.
    ['1.00000005960464477539062500001f', 'float', 1 + 2 ** -23],
    ["'\\xff'", 'char', -1],
    ["'\\0'", 'char', 0],
    ["U'é'", 'char32_t', 0xe9],
  ])('%s is the %s', (text, type, value) => expect(literal(text)).toMatchObject({ type, value }));

  test('doubles round as JavaScript does', () => {
    for (let seed = 1n, round = 0; round < 300; round++) {
      seed = BigInt.asUintN(64, seed * 6364136223846793005n + 1442695040888963407n);
      const text = `${seed >> 3n}.${seed % 997n}e${(Number(seed >> 40n) % 660) - 350}`;
      expect(literal(text).value, text).toBe(Number(text));
    }
  });

  test('adjacent strings join after their escapes are read', () => {
    expect(literal('"\\x41" "1é\\n" R"(\\n)"').units).toEqual([0x41, 0x31, 0xc3, 0xa9, 10, 0x5c, 0x6e]);
  });

  test.each(['09', '1f', '2x', "''", '"C:\\Users"'])('%s is refused', (text) => {
    expect(located(parseExpression(text).diagnostics)).toEqual(['2 invalid-literal']);
  });

  test.each(["'ab'", '"100\\%"', '"\\x123"', '99999999999999999999999'])(
    '%s only warns, as in nvcc',
    (text) => {
      expect(parseExpression(text).diagnostics).toMatchObject([
        { severity: 'warning', code: 'suspicious-literal' },
      ]);
    },
  );
});

describe('text pasted from slides', () => {
  test('gives one error, whose fix repairs the file', () => {
    const pasted = 'int f(const char *, char);\nint\u00a0x = f(“a”, ‘b’) – 1;\u200b\n';
    const { diagnostics } = parseText(pasted);
    expect(located(diagnostics)).toEqual(['2 typographic-character']);
    expect(diagnostics[0].message).toContain('non-breaking space');
    expect(applyFix(pasted, diagnostics[0].fix)).toBe(
      'int f(const char *, char);\nint x = f("a", \'b\') - 1;\n',
    );
  });

  test('is left alone in strings, comments and skipped code', () => {
    expect(parseText('auto s = "“a” – b"; // “c”\n#if 0\ndon’t\n#endif\n').diagnostics).toEqual([]);
  });
});

describe('a file that is not UTF-8', () => {
  const reread = (text, encoding) => new TextDecoder().decode(Buffer.from(text, encoding));

  test.each(['\ufeffint main() {}', 'int main() {}'])('is named as UTF-16: %j', (text) => {
    const { diagnostics } = parseText(reread(text, 'utf16le'));
    expect(diagnostics).toMatchObject([
      { code: 'wrong-encoding', message: expect.stringContaining('UTF-16') },
    ]);
  });

  test('gets a warning for a string that lost a character, and none for a comment', () => {
    const { diagnostics } = parseText(reread('// été\nauto s = "größe";', 'latin1'));
    expect(diagnostics).toMatchObject([
      { severity: 'warning', span: { line: 2 }, message: expect.stringContaining('UTF-8') },
    ]);
  });
});
