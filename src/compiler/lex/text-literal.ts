import type { CharacterLiteral, CharacterTypeName, StringLiteral, UserLiteral } from '../parse/ast';
import { joinSpans } from '../spans';
import { type LiteralProblem, problem, type Warn } from './number-literal';
import type { Token } from './token';

const TYPES: Readonly<Record<string, CharacterTypeName>> = { L: 'wchar_t', u: 'char16_t', U: 'char32_t' };
const UNIT_BITS = { char: 8, char16_t: 16, char32_t: 32, wchar_t: 32 };
const ESCAPES: Readonly<Record<string, number>> = {
  a: 7,
  b: 8,
  t: 9,
  n: 10,
  v: 11,
  f: 12,
  r: 13,
  e: 27,
  E: 27,
};
const PIECE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([^]))|[^\\]+/gu;
const BACKSLASH_HELP = 'For a backslash itself, as in a Windows path, write `\\\\`.';
/** What a decoder leaves for bytes that are not UTF-8. */
export const UNDECODED = '\ufffd';
const LAST_CODE_POINT = 0x10ffff;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function split({ text }: Token) {
  const open = text.search(/["']/);
  const close = text.lastIndexOf(text[open]);
  const raw = text[open - 1] === 'R';
  const quoted = text.slice(open + 1, close);
  const margin = raw ? quoted.indexOf('(') + 1 : 0;
  const type: CharacterTypeName | undefined = TYPES[text.slice(0, open - Number(raw))];
  return { type, raw, body: quoted.slice(margin, quoted.length - margin), suffix: text.slice(close + 1) };
}

function encode(text: string, type: CharacterTypeName, units: number[]): void {
  if (type === 'char') for (const byte of encoder.encode(text)) units.push(byte);
  else if (type === 'char16_t') for (let at = 0; at < text.length; at++) units.push(text.charCodeAt(at));
  else for (const character of text) units.push(character.codePointAt(0) ?? 0);
}

function unescape(
  body: string,
  type: CharacterTypeName,
  units: number[],
  warn?: Warn,
): LiteralProblem | undefined {
  if (body.includes(UNDECODED))
    warn?.(
      'this text has a character that could not be read, because the file is not UTF-8',
      'Save the file as UTF-8, or retype the character.',
    );
  for (const [piece, octal, hex, short, long, letter] of body.matchAll(PIECE)) {
    const codePoint = parseInt(short ?? long, 16);
    if (octal ?? hex) {
      const value = BigInt(octal ? `0o${octal}` : `0x${hex}`);
      if (value >> BigInt(UNIT_BITS[type])) warn?.(`\`${piece}\` is too large for one \`${type}\``);
      units.push(Number(BigInt.asUintN(UNIT_BITS[type], value)));
    } else if (codePoint > LAST_CODE_POINT || letter === 'u' || letter === 'U' || letter === 'x') {
      return problem(`\`${piece}\` is not a valid escape sequence`, BACKSLASH_HELP);
    } else if (short ?? long) {
      encode(String.fromCodePoint(codePoint), type, units);
    } else if (letter in ESCAPES) {
      units.push(ESCAPES[letter]);
    } else {
      if (letter && !`\\'"?`.includes(letter))
        warn?.(
          `\`${piece}\` is no escape sequence, so it means \`${letter}\``,
          letter === '%' ? 'To print a percent sign, write `%%`.' : BACKSLASH_HELP,
        );
      encode(letter ?? piece, type, units);
    }
  }
  return undefined;
}

export function decodeCharacter(token: Token, warn?: Warn): CharacterLiteral | UserLiteral | LiteralProblem {
  const { type = 'char', body, suffix } = split(token);
  const { span } = token;
  const units: number[] = [];
  const failure = unescape(body, type, units, warn);
  if (failure) return failure;
  if (units.length === 0) {
    return problem("`''` holds no character", "Write `' '` for a space, or `'\\0'` to end a string.");
  }
  if (units.length > 1)
    warn?.(
      `\`${token.text}\` is more than one character, so it is a number`,
      'A string goes in double quotes.',
    );
  const last = units[units.length - 1];
  const value = type === 'char' ? (last << 24) >> 24 : type === 'wchar_t' ? last | 0 : last;
  const literal: CharacterLiteral =
    type === 'char' && units.length > 1
      ? { kind: 'character', type: 'int', value: units.reduce((all, unit) => (all << 8) | unit), span }
      : { kind: 'character', type, value, span };
  return suffix ? { kind: 'user-literal', literal, suffix, span } : literal;
}

/** Joins adjacent string tokens into one literal. */
export function decodeStrings(
  tokens: readonly Token[],
  warn?: Warn,
): StringLiteral | UserLiteral | LiteralProblem {
  const parts = tokens.map(split);
  const type = parts.find((part) => part.type)?.type ?? 'char';
  if (parts.some((part) => part.type && part.type !== type)) {
    return problem('strings with different prefixes cannot be joined');
  }
  const units: number[] = [];
  for (const { raw, body } of parts) {
    if (raw) encode(body, type, units);
    const failure = raw ? undefined : unescape(body, type, units, warn);
    if (failure) return failure;
  }
  const text =
    type === 'char' ? decoder.decode(Uint8Array.from(units)) : parts.map((part) => part.body).join('');
  const span = joinSpans(tokens[0].span, tokens[tokens.length - 1].span);
  const literal: StringLiteral = { kind: 'string', type, units, text, span };
  const suffix = parts.find((part) => part.suffix)?.suffix;
  return suffix ? { kind: 'user-literal', literal, suffix, span } : literal;
}
