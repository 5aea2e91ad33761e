import type { PureNative } from '../../machine/native';
import { exponentOf, isNegative, powerOfTwo } from './bits';
import { roundToEven } from './elementary';

const SIGN = 0x8000;
const INFINITY = 0x7c00;
const CANONICAL_NAN = 0x7fff;
const FRACTION_BITS = 10;
const IMPLICIT_BIT = 1 << FRACTION_BITS;
const LEAST_EXPONENT = -14;

function fromHalf(bits: number): number {
  const sign = bits & SIGN ? -1 : 1;
  const fraction = bits & (IMPLICIT_BIT - 1);
  if ((bits & INFINITY) === INFINITY) return fraction === 0 ? sign * Infinity : NaN;
  const biased = (bits & INFINITY) >> FRACTION_BITS;
  const mantissa = biased === 0 ? fraction : fraction + IMPLICIT_BIT;
  return sign * mantissa * powerOfTwo(Math.max(biased, 1) - 1 + LEAST_EXPONENT - FRACTION_BITS);
}

/** `toInteger` sets the rounding mode. */
function toHalf(x: number, toInteger: (x: number) => number): number {
  if (Number.isNaN(x)) return CANONICAL_NAN;
  const sign = isNegative(x) ? SIGN : 0;
  if (!Number.isFinite(x)) return sign | INFINITY;
  const exponent = Math.max(exponentOf(x), LEAST_EXPONENT);
  const mantissa = Math.abs(toInteger(x * powerOfTwo(FRACTION_BITS - exponent)));
  // A mantissa that rounds up to the next power of two carries into the exponent.
  const bits = (exponent - LEAST_EXPONENT) * IMPLICIT_BIT + mantissa;
  if (bits < INFINITY) return sign | bits;
  const roundsInwards = toInteger(Math.sign(x) * 0.75) === 0;
  return sign | (roundsInwards ? INFINITY - 1 : INFINITY);
}

export const HALF_CONVERSIONS: Readonly<Record<string, PureNative['pure']>> = {
  __ww_from_half: fromHalf,
  __ww_to_half_rn: (x) => toHalf(x, roundToEven),
  __ww_to_half_rz: (x) => toHalf(x, Math.trunc),
  __ww_to_half_ru: (x) => toHalf(x, Math.ceil),
  __ww_to_half_rd: (x) => toHalf(x, Math.floor),
};
