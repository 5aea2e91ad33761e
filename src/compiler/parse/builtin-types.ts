import { wordSet } from '../lex/keywords';
import type { BuiltinTypeName } from './ast';

export const BUILTIN_WORDS = wordSet(`
  void bool char wchar_t char16_t char32_t short int long signed unsigned float double __int128`);

/** Each type, and its other spellings with the words in alphabetical order. */
const SPELLINGS: Readonly<Record<BuiltinTypeName, readonly string[]>> = {
  void: [],
  bool: [],
  char: [],
  wchar_t: [],
  char16_t: [],
  char32_t: [],
  float: [],
  double: [],
  'long double': ['double long'],
  'signed char': ['char signed'],
  'unsigned char': ['char unsigned'],
  short: ['int short', 'short signed', 'int short signed'],
  'unsigned short': ['short unsigned', 'int short unsigned'],
  int: ['signed', 'int signed'],
  'unsigned int': ['unsigned', 'int unsigned'],
  long: ['int long', 'long signed', 'int long signed'],
  'unsigned long': ['long unsigned', 'int long unsigned'],
  'long long': ['int long long', 'long long signed', 'int long long signed'],
  'unsigned long long': ['long long unsigned', 'int long long unsigned'],
  __int128: ['__int128 signed'],
  'unsigned __int128': ['__int128 unsigned'],
};

const TYPES = new Map(
  Object.entries(SPELLINGS).flatMap(([name, others]) =>
    [name, ...others].map((spelling) => [spelling, name as BuiltinTypeName] as const),
  ),
);

export function builtinType(words: readonly string[]): BuiltinTypeName | undefined {
  return TYPES.get(words.length === 1 ? words[0] : words.toSorted().join(' '));
}
