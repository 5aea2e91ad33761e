import type { NativeTable, PureNative } from '../../machine/native';

const between = (first: string, last: string) => {
  const [low, high] = [first.charCodeAt(0), last.charCodeAt(0)];
  return (c: number) => c >= low && c <= high;
};

const isUpper = between('A', 'Z');
const isLower = between('a', 'z');
const isDigit = between('0', '9');
const isGraph = between('!', '~');
const isHexLetter = between('a', 'f');
const isAlpha = (c: number) => isUpper(c) || isLower(c);
const isAlphanumeric = (c: number) => isAlpha(c) || isDigit(c);
const CASE_BIT = 32;

export function isSpace(c: number): boolean {
  return c === 32 || (c >= 9 && c <= 13);
}

export function toLower(c: number): number {
  return isUpper(c) ? c + CASE_BIT : c;
}

/** On Linux a test gives its class's bit rather than 1, and programs that print the result show it. */
function classTest(bit: number, test: (c: number) => boolean): PureNative {
  return { pure: (c) => (test(c) ? bit : 0) };
}

export const ctypeNatives: NativeTable = {
  isblank: classTest(1, (c) => c === 32 || c === 9),
  iscntrl: classTest(2, (c) => (c >= 0 && c < 32) || c === 127),
  ispunct: classTest(4, (c) => isGraph(c) && !isAlphanumeric(c)),
  isalnum: classTest(8, isAlphanumeric),
  isupper: classTest(256, isUpper),
  islower: classTest(512, isLower),
  isalpha: classTest(1024, isAlpha),
  isxdigit: classTest(4096, (c) => isDigit(c) || isHexLetter(toLower(c))),
  isspace: classTest(8192, isSpace),
  isprint: classTest(16384, between(' ', '~')),
  isgraph: classTest(32768, isGraph),
  // The compiler expands these two in place.
  isdigit: classTest(1, isDigit),
  isascii: classTest(1, between('\0', '\x7f')),
  toascii: { pure: (c) => c & 0x7f },
  tolower: { pure: toLower },
  toupper: { pure: (c) => (isLower(c) ? c - CASE_BIT : c) },
};
