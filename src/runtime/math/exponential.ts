import { productError, sumError, upperHalf } from '../../machine/arithmetic/rounding-error';
import { copySign, exponentOf, invalid, powerOfTwo, scale } from './bits';
import {
  exactProduct,
  exactSum,
  LN10,
  LN2,
  minus,
  ONE,
  over,
  type Pair,
  pair,
  plus,
  root,
  scaled,
  times,
} from './double-double';
import { fromNumber } from './exact';
import { lazyTable, tableArithmetic as fixed } from './fixed-point';

const STEPS = 128;
const STEP_BITS = 7;
/** ln 2 / STEPS, in a part short enough to multiply exactly, and the rest. */
const STEP_HIGH = upperHalf(LN2.high) / STEPS;
const STEP_LOW = (LN2.high - upperHalf(LN2.high) + LN2.low) / STEPS;
const STEPS_PER_UNIT = STEPS / LN2.high;
/** The exponential of anything farther from zero overflows or vanishes. */
const EXP_LIMIT = 750;
/** Below this, a function such as `sinh` rounds to its argument. */
export const TINY = powerOfTwo(-28);
/** Past this, `e^-x` is lost beside `e^x`. */
const LARGE = 40;

const stepPowers = lazyTable((step) =>
  fixed.toPair(fixed.from(fixed.exp((fixed.ln2 * BigInt(step)) / BigInt(STEPS)))),
);

/** `e^r - 1 - r`, for `r` within half a step of zero. */
function expTail(r: number): number {
  return r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720)))));
}

/** `e^(x + correction) * 2^twos`, to about 0.51 of the last place. */
export function expOfSum(x: number, correction: number, twos: number): number {
  if (!(Math.abs(x) < EXP_LIMIT)) return x < 0 ? 0 : x * Infinity;
  const steps = Math.floor(x * STEPS_PER_UNIT + 0.5) | 0;
  const r = x - steps * STEP_HIGH + (correction - steps * STEP_LOW);
  const { high, low } = stepPowers(steps & (STEPS - 1));
  return scale(high + (low + high * (r + expTail(r))), (steps >> STEP_BITS) + twos);
}

/** To about 68 bits, for `|x| < 680`. */
function expPair(x: number): Pair {
  const steps = Math.floor(x * STEPS_PER_UNIT + 0.5) | 0;
  const r = exactSum(x - steps * STEP_HIGH, -steps * STEP_LOW);
  const power = stepPowers(steps & (STEPS - 1));
  const growth = exactSum(r.high, r.low + expTail(r.high));
  return scaled(plus(power, times(power, growth)), powerOfTwo(steps >> STEP_BITS));
}

function expOfProduct(x: number, factor: Pair): number {
  const product = x * factor.high;
  return expOfSum(product, productError(x, factor.high, product) + x * factor.low, 0);
}

export const exp = (x: number) => expOfSum(x, 0, 0);
export const exp2 = (x: number) => expOfProduct(x, LN2);
export const exp10 = (x: number) => expOfProduct(x, LN10);

export function expm1(x: number): number {
  if (Math.abs(x) < TINY) return x === 0 ? x : x + (x * x) / 2;
  return Math.abs(x) < 2 * LARGE ? minus(expPair(x), ONE).high : exp(x) - 1;
}

/** Reciprocals of the numbers `node / STEPS`, kept to 9 bits so that products with them are exact. */
const shortReciprocal = (node: number) => Math.floor((512 * STEPS) / node + 0.5) / 512;
const nodeLogs = lazyTable((node) => fixed.toPair(-fixed.log(fromNumber(shortReciprocal(node)))));
const LN2_HIGH = STEP_HIGH * STEPS;
const LN2_LOW = STEP_LOW * STEPS;

/** To about 68 bits, for a positive finite `x`. */
export function logPair(x: number): Pair {
  let twos = exponentOf(x);
  let unit = scale(x, -twos);
  if (unit >= 1.5) {
    unit /= 2;
    twos++;
  }
  const node = (unit * STEPS + 0.5) | 0;
  const reciprocal = shortReciprocal(node);
  const unitHigh = upperHalf(unit);
  const rough = unitHigh * reciprocal - 1;
  const fine = (unit - unitHigh) * reciprocal;
  const r = rough + fine;
  const rHigh = upperHalf(r);
  const halfSquare = (-rHigh * rHigh) / 2;
  const series =
    1 / 3 - r * (1 / 4 - r * (1 / 5 - r * (1 / 6 - r * (1 / 7 - r * (1 / 8 - r * (1 / 9 - r / 10))))));

  const nodeLog = nodeLogs(node);
  const base = twos * LN2_HIGH + nodeLog.high;
  const linear = base + r;
  const high = linear + halfSquare;
  const dropped =
    sumError(twos * LN2_HIGH, nodeLog.high, base) +
    sumError(base, r, linear) +
    sumError(linear, halfSquare, high);
  const small =
    twos * LN2_LOW + nodeLog.low + sumError(rough, fine, r) * (1 - r) - ((r - rHigh) * (r + rHigh)) / 2;
  return exactSum(high, dropped + small + r * r * r * series);
}

export function logOfPair({ high, low }: Pair): Pair {
  return plus(logPair(high), pair(low / high));
}

function isPositiveFinite(x: number): boolean {
  return x > 0 && x < Infinity;
}

function logAtEdge(x: number): number {
  return x === 0 ? -Infinity : x < 0 ? invalid() : x;
}

const LOG2_E = over(ONE, LN2);
const LOG10_E = over(ONE, LN10);

export const log = (x: number) => (isPositiveFinite(x) ? logPair(x).high : logAtEdge(x));
export const log2 = (x: number) => (isPositiveFinite(x) ? times(logPair(x), LOG2_E).high : logAtEdge(x));
export const log10 = (x: number) => (isPositiveFinite(x) ? times(logPair(x), LOG10_E).high : logAtEdge(x));

/** For a `float`, whose product with a short reciprocal is exact. To about 50 bits. */
export function logOfSingle(x: number): number {
  if (!isPositiveFinite(x)) return logAtEdge(x);
  const twos = exponentOf(x * (4 / 3));
  const unit = x * powerOfTwo(-twos);
  const node = (unit * STEPS + 0.5) | 0;
  const r = unit * shortReciprocal(node) - 1;
  const series = r - r * r * (1 / 2 - r * (1 / 3 - r * (1 / 4 - r * (1 / 5 - r * (1 / 6 - r / 7)))));
  return twos * LN2.high + nodeLogs(node).high + series;
}

export function log1p(x: number): number {
  if (Math.abs(x) < TINY) return x - (x * x) / 2;
  return isPositiveFinite(1 + x) ? logOfPair(exactSum(1, x)).high : logAtEdge(1 + x);
}

export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  if (y === 0 || x === 1) return 1;
  if (Number.isNaN(x) || Number.isNaN(y)) return x + y;
  const base = Math.abs(x);
  if (x < 0 && base < Infinity && Math.floor(y) !== y) return invalid();
  let magnitude;
  if (base === 1) magnitude = 1;
  else if (!isPositiveFinite(base)) magnitude = base > 1 === y > 0 ? Infinity : 0;
  else magnitude = expOfProduct(y, logPair(base));
  return (x < 0 || 1 / x < 0) && Math.abs(y % 2) === 1 ? -magnitude : magnitude;
}

export function cbrt(x: number): number {
  if (!isPositiveFinite(Math.abs(x))) return x;
  const third = over(logPair(Math.abs(x)), pair(3));
  return copySign(expOfSum(third.high, third.low, 0), x);
}

/** `(e^x + sign * e^-x) / 2`, for a positive `x`. */
function halfSum(x: number, sign: number): number {
  if (!(x < LARGE)) return expOfSum(x, 0, -1);
  const growing = expPair(x);
  return plus(growing, over(pair(sign), growing)).high / 2;
}

export const sinh = (x: number) => (Math.abs(x) < TINY ? x : copySign(halfSum(Math.abs(x), -1), x));
export const cosh = (x: number) => halfSum(Math.abs(x), 1);

export function tanh(x: number): number {
  if (!(Math.abs(x) >= TINY)) return x;
  if (Math.abs(x) > LARGE) return Math.sign(x);
  const growing = expPair(2 * x);
  return over(minus(growing, ONE), plus(growing, ONE)).high;
}

/** `log(x + sqrt(x^2 + offset))`, for a positive `x`. */
function logOfRootSum(x: number, offset: number): number {
  if (x > 1 / TINY) return x === Infinity ? x : plus(logPair(x), LN2).high;
  return logOfPair(plus(pair(x), root(plus(exactProduct(x, x), pair(offset))))).high;
}

export const asinh = (x: number) => (Math.abs(x) >= TINY ? copySign(logOfRootSum(Math.abs(x), 1), x) : x);
export const acosh = (x: number) => (x >= 1 ? logOfRootSum(x, -1) : x < 1 ? invalid() : x);

export function atanh(x: number): number {
  if (!(Math.abs(x) >= TINY)) return x;
  if (Math.abs(x) >= 1) return Math.abs(x) === 1 ? x * Infinity : invalid();
  return logOfPair(over(exactSum(1, x), exactSum(1, -x))).high / 2;
}
