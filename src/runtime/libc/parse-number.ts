import { type Exact, type FloatFormat, infinity, NAN, roundQuotient, zero } from '../math/exact';

export interface Parsed<Value> {
  readonly value: Value;
  /** How many characters were used; 0 if there was no number. */
  readonly length: number;
  readonly outOfRange: boolean;
}

const LEAD = /^[ \t-\r]*([-+]?)/;
/** An integer that a `number` holds exactly. */
export const SHORT_DECIMAL = /^-?\d{1,15}$/;
const SPECIAL = /^(?:inf(?:inity)?|nan(?:\(\w*\))?)/i;
const HEXADECIMAL = /^0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)(?:p([-+]?\d+))?/i;
const DECIMAL = /^(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?/i;
/** Far past the range of any type, and still cheap to raise ten to. */
const FARTHEST_POWER = 20000;
const PLAIN_REAL = /^-?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?$/i;
/** JavaScript promises to round correctly only up to 20 digits. */
const MOST_PLAIN_CHARACTERS = 20;

function splitSign(text: string): { negative: boolean; start: number } {
  const lead = LEAD.exec(text);
  return { negative: lead?.[1] === '-', start: lead?.[0].length ?? 0 };
}

export function digitValue(byte: number): number {
  if (byte >= 0x30 && byte <= 0x39) return byte - 0x30;
  const lowerCase = byte | 0x20;
  return lowerCase >= 0x61 && lowerCase <= 0x7a ? lowerCase - 0x61 + 10 : Infinity;
}

/** Like `strtol` or `strtoul`. */
export function parseInteger(text: string, base: number, signed: boolean): Parsed<bigint> {
  if (base === 10 && SHORT_DECIMAL.test(text))
    return { value: BigInt(Number(text)), length: text.length, outOfRange: false };
  const { negative, start } = splitSign(text);
  const prefixed = (base === 0 || base === 16) && /^0x[\da-f]/i.test(text.slice(start, start + 3));
  const radix = prefixed ? 16 : base || (text[start] === '0' ? 8 : 10);
  let magnitude = 0n;
  let end = prefixed ? start + 2 : start;
  for (let digit; (digit = digitValue(text.charCodeAt(end))) < radix; end++) {
    magnitude = magnitude * BigInt(radix) + BigInt(digit);
  }
  const most = signed ? 2n ** 63n - (negative ? 0n : 1n) : 2n ** 64n - 1n;
  const outOfRange = magnitude > most;
  if (outOfRange) magnitude = most;
  const value = negative && (signed || !outOfRange) ? -magnitude : magnitude;
  return { value: BigInt.asIntN(64, value), length: end === start ? 0 : end, outOfRange };
}

/** Like `strtod`, correctly rounded to any format. */
export function parseReal(text: string, format: FloatFormat): Parsed<Exact> {
  const { negative, start } = splitSign(text);
  const rest = text.slice(start);
  const special = SPECIAL.exec(rest)?.[0];
  if (special) {
    const value = /^i/i.test(special) ? infinity(negative) : { ...NAN, negative };
    return { value, length: start + special.length, outOfRange: false };
  }

  const hexadecimal = HEXADECIMAL.exec(rest);
  const match = hexadecimal ?? DECIMAL.exec(rest);
  if (!match) return { value: zero(false), length: 0, outOfRange: false };
  const [written, whole, fraction, exponent = '0'] = match;
  const digits = BigInt((hexadecimal ? '0x' : '') + whole + fraction);
  const reach = FARTHEST_POWER + 4 * written.length;
  const power = Math.max(-reach, Math.min(reach, Number(exponent))) - fraction.length * (hexadecimal ? 4 : 1);
  const fives = hexadecimal ? 1n : 5n ** BigInt(Math.abs(power));
  const [numerator, denominator] = power < 0 ? [digits, fives] : [digits * fives, 1n];
  const value = roundQuotient(negative, numerator, denominator, power, format);
  const underflowed = digits !== 0n && value.mantissa >> BigInt(format.precision - 1) === 0n;
  return { value, length: start + written.length, outOfRange: value.kind === 'infinite' || underflowed };
}

/** The quick way for a whole text that is an ordinary decimal number. Undefined if it needs `parseReal`. */
export function plainReal(text: string, single: boolean): number | undefined {
  if (text.length > MOST_PLAIN_CHARACTERS || !PLAIN_REAL.test(text)) return undefined;
  const value = Number(text);
  if (!single) return value;
  const nearest = Math.fround(value);
  // Rounding twice goes wrong only if the double lies midway between two floats.
  const mirrored = 2 * value - nearest;
  const mayTie = mirrored !== nearest && Math.fround(mirrored) === mirrored;
  return mayTie || !Number.isFinite(nearest) ? undefined : nearest;
}
