import { type Exact, type FloatFormat, infinity, NAN, roundQuotient, zero } from '../math/exact';

export interface Parsed<Value> {
  readonly value: Value;
  /** How many characters were used; 0 if there was no number. */
  readonly length: number;
  readonly outOfRange: boolean;
}

const LEAD = /^[ \t-\r]*([-+]?)/;
const SPECIAL = /^(?:inf(?:inity)?|nan(?:\(\w*\))?)/i;
const HEXADECIMAL = /^0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)(?:p([-+]?\d+))?/i;
const DECIMAL = /^(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?/i;
/** Far past the range of any type, and still cheap to raise ten to. */
const FARTHEST_POWER = 20000;

function splitSign(text: string): { negative: boolean; start: number } {
  const lead = LEAD.exec(text);
  return { negative: lead?.[1] === '-', start: lead?.[0].length ?? 0 };
}

export function digitValue(byte: number): number {
  const digit = parseInt(String.fromCharCode(byte), 36);
  return Number.isNaN(digit) ? Infinity : digit;
}

/** Like `strtol` or `strtoul`. */
export function parseInteger(text: string, base: number, signed: boolean): Parsed<bigint> {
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
