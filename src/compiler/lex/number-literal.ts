import type { FloatingLiteral, IntegerLiteral, IntegerTypeName, UserLiteral } from '../parse/ast';
import type { Token } from './token';

/** Why a literal is wrong. */
export interface LiteralProblem {
  readonly kind: 'problem';
  readonly message: string;
  readonly help?: string;
}

export function problem(message: string, help?: string): LiteralProblem {
  return { kind: 'problem', message, help };
}

/** Told of a literal that is allowed, but is probably not what was meant. */
export type Warn = (message: string, help?: string) => void;

type NumberLiteral = IntegerLiteral | FloatingLiteral | UserLiteral;

const DECIMAL_FLOAT = /^(?=\d*[.]|\d+e[+-]?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?(.*)$/i;
const HEX_FLOAT = /^0x([\da-f]*)\.?([\da-f]*)p([+-]?\d+)(.*)$/i;
const INTEGER = /^(0x[\da-f]+|0b[01]+|\d+)(.*)$/i;
const INTEGER_SUFFIX = /^(?:[uU]?(?:ll|LL|[lL])?|(?:ll|LL|[lL])[uU])$/;
/** A student's own, or one of the standard library's. */
const USER_SUFFIX = /^(?:_\w*|h|min|[mun]?s|i[fl]?)$/;

/** In the order that C++ tries them. */
const INTEGER_TYPES: readonly { name: IntegerTypeName; longs: number; unsigned: boolean; limit: bigint }[] = [
  { name: 'int', longs: 0, unsigned: false, limit: 1n << 31n },
  { name: 'unsigned int', longs: 0, unsigned: true, limit: 1n << 32n },
  { name: 'long', longs: 1, unsigned: false, limit: 1n << 63n },
  { name: 'unsigned long', longs: 1, unsigned: true, limit: 1n << 64n },
  { name: 'long long', longs: 2, unsigned: false, limit: 1n << 63n },
  { name: 'unsigned long long', longs: 2, unsigned: true, limit: 1n << 64n },
];

const FORMATS = {
  float: { precision: 24, leastExponent: -149 },
  double: { precision: 53, leastExponent: -1074 },
};
/** Beyond any format's range, and small enough to raise to a power. */
const EXPONENT_LIMIT = 20_000;

export function decodeNumber(token: Token, warn?: Warn): NumberLiteral | LiteralProblem {
  const text = token.text.replaceAll("'", '');
  const hex = HEX_FLOAT.exec(text);
  const floating = hex ?? DECIMAL_FLOAT.exec(text);
  return floating ? decodeFloating(token, floating, hex !== null) : decodeInteger(token, text, warn);
}

function decodeInteger(
  { text: written, span }: Token,
  text: string,
  warn?: Warn,
): NumberLiteral | LiteralProblem {
  const [, digits, suffix] = INTEGER.exec(text) ?? ['', '0', text];
  const octal = /^0\d/.test(digits);
  if (octal && /[89]/.test(digits)) {
    return problem(
      `\`${written}\` starts with 0, so it is octal and cannot hold 8 or 9`,
      'Remove the leading 0.',
    );
  }
  const whole = BigInt(octal ? `0o${digits}` : digits);
  const value = BigInt.asUintN(64, whole);
  if (value !== whole) warn?.(`\`${written}\` is too large for any integer type, so it wraps round`);
  if (USER_SUFFIX.test(suffix)) {
    const literal = { kind: 'integer', value, type: 'unsigned long long', span } as const;
    return { kind: 'user-literal', literal, suffix, span };
  }
  if (/^f$/i.test(suffix)) {
    return problem(`\`${written}\` needs a decimal point to be a \`float\``, `Write \`${digits}.0f\`.`);
  }
  if (!INTEGER_SUFFIX.test(suffix)) {
    return problem(
      `\`${written}\` is not a valid number`,
      'A name cannot start with a digit, and a product needs `*`.',
    );
  }
  const unsigned = /u/i.test(suffix);
  const longs = suffix.length - Number(unsigned);
  const decimal = !digits.startsWith('0');
  const fitting = INTEGER_TYPES.filter((type) => type.longs >= longs && value < type.limit);
  const type = fitting.find((each) => (unsigned ? each.unsigned : !(decimal && each.unsigned))) ?? fitting[0];
  return { kind: 'integer', value, type: type.name, span };
}

function decodeFloating(
  { text, span }: Token,
  parts: string[],
  hex: boolean,
): NumberLiteral | LiteralProblem {
  const [, whole, fraction, exponent = '0', suffix] = parts;
  const user = USER_SUFFIX.test(suffix);
  if (!(user || /^[fl]?$/i.test(suffix)) || whole + fraction === '') {
    return problem(`\`${text}\` is not a valid number`);
  }
  const power = Number(exponent) - fraction.length * (hex ? 4 : 1);
  const scale = (hex ? 2n : 10n) ** BigInt(Math.min(Math.abs(power), EXPONENT_LIMIT));
  const digits = BigInt((hex ? '0x' : '') + whole + fraction);
  const exact =
    power < 0 ? { numerator: digits, denominator: scale } : { numerator: digits * scale, denominator: 1n };
  if (user || /l/i.test(suffix)) {
    const literal = {
      kind: 'floating',
      type: 'long double',
      value: round(exact, 'double'),
      exact,
      span,
    } as const;
    return user ? { kind: 'user-literal', literal, suffix, span } : literal;
  }
  const type = suffix ? 'float' : 'double';
  return { kind: 'floating', type, value: round(exact, type), span };
}

/** To nearest even, in one step: going through a double would round a `float` twice. */
function round(exact: NonNullable<FloatingLiteral['exact']>, type: keyof typeof FORMATS): number {
  const { precision, leastExponent } = FORMATS[type];
  const divide = (exponent: number) => {
    const numerator = exact.numerator << BigInt(Math.max(0, -exponent));
    const denominator = exact.denominator << BigInt(Math.max(0, exponent));
    return { quotient: numerator / denominator, excess: 2n * (numerator % denominator) - denominator };
  };
  const magnitude = exact.numerator.toString(2).length - exact.denominator.toString(2).length;
  let exponent = Math.max(magnitude - precision, leastExponent);
  if (divide(exponent).quotient >> BigInt(precision)) exponent++;
  const { quotient, excess } = divide(exponent);
  const up = excess > 0n || (excess === 0n && (quotient & 1n) === 1n);
  const value = quotient === 0n && !up ? 0 : (Number(quotient) + Number(up)) * 2 ** exponent;
  return type === 'float' ? Math.fround(value) : value;
}
