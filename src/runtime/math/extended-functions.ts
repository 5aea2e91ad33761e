// The maths library on `long double`, by series at a precision that makes the result correctly rounded.

import * as elementary from './elementary';
import {
  add,
  bitLength,
  compare,
  divide,
  divideRounded,
  type Exact,
  EXTENDED,
  fromBigInt,
  fromNumber,
  infinity,
  INVALID,
  isZero,
  multiply,
  negate,
  type RoundingMode,
  squareRoot,
  toBigInt,
  toNumber,
  zero,
} from './exact';
import * as exponential from './exponential';
import { FixedPoint, tableArithmetic } from './fixed-point';
import * as trigonometric from './trigonometric';

type Unary = (x: Exact) => Exact;
type Binary = (x: Exact, y: Exact) => Exact;

/** The exponential of anything farther from zero overflows or vanishes. */
const EXP_LIMIT = 12000n;
const ONE = fromBigInt(1n);
const TEN = fromBigInt(10n);

const isOrdinary = (x: Exact) => x.kind === 'finite' && !isZero(x);
const exponentOf = (x: Exact) => x.exponent + bitLength(x.mantissa);
const absolute = (x: Exact): Exact => ({ ...x, negative: false });

/** A double that any function treats as it would `x`, as far as domains and special values go. */
function standIn(x: Exact): number {
  return toNumber(
    isOrdinary(x) && Math.abs(exponentOf(x)) > 1000
      ? fromBigInt(x.negative ? -1n : 1n, Math.sign(exponentOf(x)) * 1000)
      : x,
  );
}

function arithmeticFor(...operands: Exact[]): FixedPoint {
  const reach = Math.max(...operands.map((x) => Math.abs(exponentOf(x))));
  return reach < 16 ? tableArithmetic : new FixedPoint(160 + reach);
}

/** Takes special values and domain errors from the function on doubles. */
function unary(
  onDoubles: (x: number) => number,
  series: (fixed: FixedPoint, x: Exact) => Exact | bigint,
): Unary {
  return (x) => {
    const rough = onDoubles(standIn(x));
    if (!isOrdinary(x) || Number.isNaN(rough)) return fromNumber(rough);
    const fixed = arithmeticFor(x);
    const result = series(fixed, x);
    return typeof result === 'bigint' ? fixed.toExact(result) : result;
  };
}

function exp(fixed: FixedPoint, x: bigint): Exact {
  if (x > EXP_LIMIT * fixed.one) return infinity(false);
  return x < -EXP_LIMIT * fixed.one ? zero(false) : fixed.exp(x);
}

/** `(e^x + sign * e^-x) / 2`. */
function halfSum(fixed: FixedPoint, x: Exact, sign: bigint): Exact {
  const [growing, fading] = [exp(fixed, fixed.from(x)), exp(fixed, -fixed.from(x))];
  return multiply(add(growing, multiply(fading, fromBigInt(sign))), fromBigInt(1n, -1));
}

function toInteger(mode: RoundingMode): Unary {
  return (x) => {
    if (x.kind !== 'finite' || x.exponent >= 0) return x;
    return {
      ...x,
      mantissa: divideRounded(x.negative, x.mantissa, 1n << BigInt(-x.exponent), mode),
      exponent: 0,
    };
  };
}

const trunc = toInteger('zero');

function atan2(y: Exact, x: Exact): Exact {
  if (y.kind === 'nan' || x.kind === 'nan') return add(y, x);
  if (isOrdinary(y) && isOrdinary(x)) {
    const fixed = new FixedPoint(160 + Math.abs(exponentOf(y)) + Math.abs(exponentOf(x)));
    return fixed.toExact(fixed.atan2(fixed.from(y), fixed.from(x)));
  }
  const eighths = trigonometric.atan2(standIn(y), standIn(x)) / (Math.PI / 4);
  return multiply(fromNumber(eighths), tableArithmetic.toExact(tableArithmetic.pi / 4n));
}

function pow(x: Exact, y: Exact): Exact {
  if (!isOrdinary(x) || !isOrdinary(y)) return fromNumber(exponential.pow(standIn(x), standIn(y)));
  const whole = compare(trunc(y), y) === 0;
  if (x.negative && !whole) return INVALID;
  const fixed = arithmeticFor(y);
  const magnitude = exp(fixed, fixed.multiply(fixed.log(x), fixed.from(y)));
  return x.negative && toBigInt(y) % 2n !== 0n ? negate(magnitude) : magnitude;
}

function fmod(x: Exact, y: Exact): Exact {
  if (x.kind === 'finite' && y.kind === 'infinite') return x;
  if (!isOrdinary(x) || !isOrdinary(y)) return fromNumber(elementary.fmod(standIn(x), standIn(y)));
  const exponent = Math.min(x.exponent, y.exponent);
  return { ...fromBigInt(toBigInt(x, -exponent) % toBigInt(y, -exponent), exponent), negative: x.negative };
}

const otherSide = (x: Exact) => squareRoot(add(ONE, negate(multiply(x, x))), { ...EXTENDED, precision: 128 });

export const UNARY_EXTENDED: Readonly<Record<string, Unary>> = {
  fabsl: absolute,
  sqrtl: (x) => squareRoot(x, EXTENDED),
  floorl: toInteger('down'),
  ceill: toInteger('up'),
  truncl: trunc,
  rintl: toInteger('nearest'),
  nearbyintl: toInteger('nearest'),
  roundl: (x) => trunc(add(x, { ...fromBigInt(1n, -1), negative: x.negative })),
  expl: unary(exponential.exp, (fixed, x) => exp(fixed, fixed.from(x))),
  exp2l: unary(exponential.exp2, (fixed, x) => exp(fixed, fixed.multiply(fixed.from(x), fixed.ln2))),
  logl: unary(exponential.log, (fixed, x) => fixed.log(x)),
  log2l: unary(exponential.log2, (fixed, x) => fixed.divide(fixed.log(x), fixed.ln2)),
  log10l: unary(exponential.log10, (fixed, x) => fixed.divide(fixed.log(x), fixed.log(TEN))),
  cbrtl: unary(exponential.cbrt, (fixed, x) => ({ ...fixed.exp(fixed.log(x) / 3n), negative: x.negative })),
  sinl: unary(trigonometric.sin, (fixed, x) => fixed.sin(fixed.from(x))),
  cosl: unary(trigonometric.cos, (fixed, x) => fixed.cos(fixed.from(x))),
  tanl: unary(trigonometric.tan, (fixed, x) =>
    fixed.divide(fixed.sin(fixed.from(x)), fixed.cos(fixed.from(x))),
  ),
  asinl: (x) => atan2(x, otherSide(x)),
  acosl: (x) => atan2(otherSide(x), x),
  atanl: (x) => atan2(x, ONE),
  sinhl: unary(exponential.sinh, (fixed, x) => halfSum(fixed, x, -1n)),
  coshl: unary(exponential.cosh, (fixed, x) => halfSum(fixed, x, 1n)),
  tanhl: unary(exponential.tanh, (fixed, x) =>
    exponentOf(x) > 6
      ? { ...ONE, negative: x.negative }
      : divide(halfSum(fixed, x, -1n), halfSum(fixed, x, 1n), EXTENDED),
  ),
};

export const BINARY_EXTENDED: Readonly<Record<string, Binary>> = {
  powl: pow,
  atan2l: atan2,
  fmodl: fmod,
  hypotl: (x, y) => squareRoot(add(multiply(x, x), multiply(y, y)), EXTENDED),
  copysignl: (x, y) => ({ ...x, negative: y.negative }),
  fminl: (x, y) => (x.kind === 'nan' || compare(y, x) < 0 ? y : x),
  fmaxl: (x, y) => (x.kind === 'nan' || compare(y, x) > 0 ? y : x),
};
