import { powerOfTwo } from '../math/bits';
import { bitLength, divideToEven, type Exact, fromNumber, toBigInt } from '../math/exact';

/** A finite value without its sign: a `double`, or a `long double` given exactly. */
export type Magnitude = number | Exact;

/** The most digits that `toFixed` and `toExponential` give, and where `toFixed` turns to exponents. */
const MOST_NATIVE_DIGITS = 100;
const FIXED_LIMIT = 1e21;
const LOG10_OF_2 = 0.30102999566398;

/** Writes a value as `%f`, `%e`, `%g` or `%a` would, in lower case and without `0x`. `precision` may be -1. */
export function formatFloat(value: Magnitude, style: string, precision: number, alternate: boolean): string {
  const digits = precision < 0 ? 6 : precision;
  let text;
  if (style === 'f') text = fixed(value, digits);
  else if (style === 'e') text = joinExponent(...scientific(value, digits));
  else if (style === 'g') text = general(value, digits || 1, alternate);
  else text = hexadecimal(value, precision);
  return alternate && !text.includes('.') ? text.replace(style === 'a' ? /(?=p)/ : /(?=e)|$/, '.') : text;
}

/** JavaScript rounds a tie up where C rounds it to even, so only ties need exact arithmetic. */
function mayTie(value: number, decimals: number): boolean {
  return decimals < 0 ? value % 5 === 0 : (value * powerOfTwo(decimals + 1)) % 2 === 1;
}

function exactly(value: Magnitude): Exact {
  return typeof value === 'number' ? fromNumber(value) : value;
}

/** The digits of `value * 10^decimals`, rounded to an integer. */
function scaledDigits({ mantissa, exponent }: Exact, decimals: number): string {
  const tens = 10n ** BigInt(Math.abs(decimals));
  const numerator = (decimals > 0 ? mantissa * tens : mantissa) << BigInt(Math.max(exponent, 0));
  const denominator = (decimals < 0 ? tens : 1n) << BigInt(Math.max(-exponent, 0));
  return divideToEven(numerator, denominator).toString();
}

function withPoint(digits: string, decimals: number): string {
  const padded = digits.padStart(decimals + 1, '0');
  return decimals === 0 ? padded : `${padded.slice(0, -decimals)}.${padded.slice(-decimals)}`;
}

function fixed(value: Magnitude, decimals: number): string {
  const native = typeof value === 'number' && value < FIXED_LIMIT && decimals <= MOST_NATIVE_DIGITS;
  if (native && !mayTie(value, decimals)) return value.toFixed(decimals);
  return withPoint(scaledDigits(exactly(value), decimals), decimals);
}

function scientific(value: Magnitude, decimals: number): [significand: string, power: number] {
  if (typeof value === 'number' && decimals <= MOST_NATIVE_DIGITS) {
    const [significand, power] = value.toExponential(decimals).split('e');
    if (!mayTie(value, decimals - Number(power))) return [significand, Number(power)];
  }
  const exact = exactly(value);
  if (exact.mantissa === 0n) return [withPoint('0', decimals), 0];
  for (let power = Math.floor((bitLength(exact.mantissa) - 1 + exact.exponent) * LOG10_OF_2); ; power++) {
    const digits = scaledDigits(exact, decimals - power);
    if (digits.length <= decimals + 1) return [withPoint(digits, decimals), power];
  }
}

function joinExponent(significand: string, power: number): string {
  return `${significand}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

function trimZeros(text: string): string {
  return text.includes('.') ? text.replace(/\.?0*$/, '') : text;
}

function general(value: Magnitude, significant: number, keepZeros: boolean): string {
  const [significand, power] = scientific(value, significant - 1);
  // glibc drops the zeros, `#` or not, when it is only rounding that calls for an exponent.
  if (power === significant && toBigInt({ ...exactly(value), negative: false }) < 10n ** BigInt(power))
    return joinExponent('1', power);
  if (power < -4 || power >= significant)
    return joinExponent(keepZeros ? significand : trimZeros(significand), power);
  const text = withPoint(significand.replace('.', ''), significant - 1 - power);
  return keepZeros ? text : trimZeros(text);
}

/** The leading digit holds a double's one leading bit, or a long double's four. */
function hexadecimal(value: Magnitude, precision: number): string {
  const { mantissa, exponent } = exactly(value);
  const stored = typeof value === 'number' ? 13 : 15;
  const places = precision < 0 ? stored : precision;
  let power = mantissa === 0n ? 0 : exponent + 4 * stored;
  let digits = divideToEven(mantissa << BigInt(4 * places), 1n << BigInt(4 * stored)).toString(16);
  if (digits.length > places + 1) {
    digits = digits.slice(0, -1);
    power += 4;
  }
  const text = withPoint(digits, places);
  return `${precision < 0 ? trimZeros(text) : text}p${power < 0 ? '' : '+'}${power}`;
}
