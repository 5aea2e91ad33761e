// Binary floating point of any precision and rounding mode, on BigInt. Slow, and always correctly rounded.

import { exponentOf, fromWords, isNegative, scale } from './bits';

/** A finite one is `mantissa * 2^exponent`, with its sign apart. */
export interface Exact {
  readonly kind: 'finite' | 'infinite' | 'nan';
  readonly negative: boolean;
  readonly mantissa: bigint;
  readonly exponent: number;
}

export interface FloatFormat {
  readonly precision: number;
  /** Of the last bit of a subnormal. */
  readonly leastExponent: number;
  /** Finite values are below two to this power. */
  readonly overflowExponent: number;
}

export const SINGLE: FloatFormat = { precision: 24, leastExponent: -149, overflowExponent: 128 };
export const DOUBLE: FloatFormat = { precision: 53, leastExponent: -1074, overflowExponent: 1024 };
export const EXTENDED: FloatFormat = { precision: 64, leastExponent: -16445, overflowExponent: 16384 };

export type RoundingMode = 'nearest' | 'zero' | 'up' | 'down';

export const NAN: Exact = { kind: 'nan', negative: false, mantissa: 0n, exponent: 0 };
/** The NaN of an invalid operation, which is negative on x86-64. */
export const INVALID: Exact = { ...NAN, negative: true };

export function infinity(negative: boolean): Exact {
  return { kind: 'infinite', negative, mantissa: 0n, exponent: 0 };
}

export function zero(negative: boolean): Exact {
  return { kind: 'finite', negative, mantissa: 0n, exponent: 0 };
}

export function isZero(x: Exact): boolean {
  return x.kind === 'finite' && x.mantissa === 0n;
}

export function negate(x: Exact): Exact {
  return { ...x, negative: !x.negative };
}

export function bitLength(value: bigint): number {
  const digits = value.toString(16);
  return 4 * (digits.length - 1) + 32 - Math.clz32(parseInt(digits[0], 16));
}

export function fromBigInt(value: bigint, exponent = 0): Exact {
  return { kind: 'finite', negative: value < 0n, mantissa: value < 0n ? -value : value, exponent };
}

/** The integer part of `x * 2^shift`. */
export function toBigInt(x: Exact, shift = 0): bigint {
  const magnitude = x.mantissa << BigInt(x.exponent + shift);
  return x.negative ? -magnitude : magnitude;
}

/** The mantissa is the double's own, with its leading bit. */
export function fromNumber(x: number): Exact {
  const negative = isNegative(x);
  if (!Number.isFinite(x)) return Number.isNaN(x) ? { ...NAN, negative } : infinity(negative);
  if (x === 0) return zero(negative);
  const exponent = Math.max(exponentOf(x) - (DOUBLE.precision - 1), DOUBLE.leastExponent);
  return { kind: 'finite', negative, mantissa: BigInt(scale(Math.abs(x), -exponent)), exponent };
}

export function toNumber(x: Exact): number {
  if (x.kind === 'nan') return fromWords(x.negative ? 0xfff80000 | 0 : 0x7ff80000, 0);
  const { kind, mantissa, exponent } = round(x, DOUBLE);
  const magnitude = kind === 'infinite' ? Infinity : scale(Number(mantissa), exponent);
  return x.negative ? -magnitude : magnitude;
}

/** For a numerator that is not negative. */
export function divideToEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const excess = 2n * (numerator - quotient * denominator) - denominator;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

function roundsOutwards(negative: boolean, mode: RoundingMode): boolean {
  return mode === (negative ? 'down' : 'up');
}

/** Divides magnitudes, for a quotient of the given sign. */
export function divideRounded(
  negative: boolean,
  numerator: bigint,
  denominator: bigint,
  mode: RoundingMode,
): bigint {
  if (mode === 'nearest') return divideToEven(numerator, denominator);
  return (roundsOutwards(negative, mode) ? numerator + denominator - 1n : numerator) / denominator;
}

/** `numerator / denominator * 2^exponent`. Unless it is subnormal, the mantissa has exactly the format's bits. */
export function roundQuotient(
  negative: boolean,
  numerator: bigint,
  denominator: bigint,
  exponent: number,
  { precision, leastExponent, overflowExponent }: FloatFormat,
  mode: RoundingMode = 'nearest',
): Exact {
  if (numerator === 0n) return zero(negative);
  const gap = bitLength(numerator) - bitLength(denominator);
  const longer = gap < 0 ? numerator << BigInt(-gap) >= denominator : numerator >= denominator << BigInt(gap);
  let last = Math.max(exponent + gap + Number(longer) - precision, leastExponent);
  const [up, down] = [BigInt(Math.max(exponent - last, 0)), BigInt(Math.max(last - exponent, 0))];
  let mantissa = divideRounded(negative, numerator << up, denominator << down, mode);
  if (mantissa >> BigInt(precision) !== 0n) {
    mantissa >>= 1n;
    last++;
  }
  if (last + precision <= overflowExponent) return { kind: 'finite', negative, mantissa, exponent: last };
  if (mode === 'nearest' || roundsOutwards(negative, mode)) return infinity(negative);
  return {
    kind: 'finite',
    negative,
    mantissa: (1n << BigInt(precision)) - 1n,
    exponent: overflowExponent - precision,
  };
}

export function round(x: Exact, format: FloatFormat, mode?: RoundingMode): Exact {
  return x.kind === 'finite' ? roundQuotient(x.negative, x.mantissa, 1n, x.exponent, format, mode) : x;
}

/** Not rounded. The mode decides only the sign of a sum that cancels. */
export function add(a: Exact, b: Exact, mode?: RoundingMode): Exact {
  if (a.kind === 'nan' || b.kind === 'nan') return a.kind === 'nan' ? a : b;
  if (a.kind === 'infinite') return b.kind === 'infinite' && a.negative !== b.negative ? INVALID : a;
  if (b.kind === 'infinite') return b;
  const exponent = Math.min(a.exponent, b.exponent);
  const sum = toBigInt(a, -exponent) + toBigInt(b, -exponent);
  return sum === 0n
    ? zero(a.negative === b.negative ? a.negative : mode === 'down')
    : fromBigInt(sum, exponent);
}

/** Not rounded. */
export function multiply(a: Exact, b: Exact): Exact {
  if (a.kind === 'nan' || b.kind === 'nan') return a.kind === 'nan' ? a : b;
  const negative = a.negative !== b.negative;
  if (a.kind === 'infinite' || b.kind === 'infinite')
    return isZero(a) || isZero(b) ? INVALID : infinity(negative);
  return { kind: 'finite', negative, mantissa: a.mantissa * b.mantissa, exponent: a.exponent + b.exponent };
}

export function divide(a: Exact, b: Exact, format: FloatFormat, mode?: RoundingMode): Exact {
  if (a.kind === 'nan' || b.kind === 'nan') return a.kind === 'nan' ? a : b;
  const negative = a.negative !== b.negative;
  if (a.kind === 'infinite') return b.kind === 'infinite' ? INVALID : infinity(negative);
  if (b.kind === 'infinite') return zero(negative);
  if (isZero(b)) return isZero(a) ? INVALID : infinity(negative);
  return roundQuotient(negative, a.mantissa, b.mantissa, a.exponent - b.exponent, format, mode);
}

export function integerSquareRoot(value: bigint): bigint {
  if (value === 0n) return 0n;
  let root = 1n << BigInt((bitLength(value) + 1) >> 1);
  for (let next; (next = (root + value / root) >> 1n) < root;) root = next;
  return root;
}

export function squareRoot(x: Exact, format: FloatFormat, mode?: RoundingMode): Exact {
  if (x.kind === 'nan' || isZero(x)) return x;
  if (x.negative) return INVALID;
  if (x.kind === 'infinite') return x;
  const shift = 2 * (format.precision + 2) + (x.exponent & 1);
  const square = x.mantissa << BigInt(shift);
  const root = integerSquareRoot(square);
  const sticky = root * root === square ? 0n : 1n;
  return round(fromBigInt(2n * root + sticky, (x.exponent - shift) / 2 - 1), format, mode);
}

/** -1, 0 or 1, or NaN if they have no order. */
export function compare(a: Exact, b: Exact): number {
  if (a.kind === 'nan' || b.kind === 'nan') return NaN;
  const difference = add(a, negate(b));
  return difference.kind === 'nan' || isZero(difference) ? 0 : difference.negative ? -1 : 1;
}
