import { copySign } from './bits';
import { LN2, minus, ONE, over, type Pair, pair, PI, plus, scaled, times } from './double-double';
import { exp, expOfSum, log, logOfPair, logPair } from './exponential';
import { FixedPoint, lazyTable } from './fixed-point';
import { sineOfHalfTurns } from './trigonometric';

// The error function is a Taylor series about the nearest of these nodes.
const NODES_PER_UNIT = 32;
/** Past this, `erfc` is less than any double. */
const ERFC_LIMIT = 27.3;
const TAYLOR_TERMS = 20;

/** Has room for the tiny values at a far node, and for the cancellation that gives them. */
function arithmeticAt(node: number): [fixed: FixedPoint, x: bigint, slope: bigint] {
  const x = node / NODES_PER_UNIT;
  const fixed = new FixedPoint(160 + Math.ceil(3 * x * x));
  const slope = fixed.divide(2n * fixed.from(fixed.exp(fixed.from(-x * x))), fixed.sqrt(fixed.pi));
  return [fixed, fixed.from(x), slope];
}

const nodeSlopes = lazyTable((node) => {
  const [fixed, , slope] = arithmeticAt(node);
  return fixed.toPair(slope);
});

const nodeComplements = lazyTable((node) => {
  const [fixed, x, slope] = arithmeticAt(node);
  const square = fixed.multiply(x, x);
  const sum = fixed.series(x, (term, n) => (2n * fixed.multiply(term, square)) / (2n * n + 1n));
  return fixed.toPair(fixed.one - fixed.multiply(slope, sum));
});

/** How much `erf` rises from a node to `x`. Its derivatives follow the Hermite recurrence. */
function riseFrom(node: number, x: number): Pair {
  const start = node / NODES_PER_UNIT;
  const step = x - start;
  let previous = 0;
  let term = step;
  let tail = 0;
  for (let n = 1; n < TAYLOR_TERMS && Math.abs(term) + Math.abs(previous) > 1e-22 * Math.abs(step); n++) {
    const next = (-2 * step * (start * term + step * previous)) / n;
    previous = term;
    term = next;
    tail += term / (n + 1);
  }
  return times(nodeSlopes(node), plus(pair(step), pair(tail)));
}

/** For an `x` that is not negative. */
function complement(x: number): Pair {
  if (x > ERFC_LIMIT) return pair(0);
  const node = Math.round(x * NODES_PER_UNIT);
  return minus(nodeComplements(node), riseFrom(node, x));
}

export function erf(x: number): number {
  const size = Math.abs(x);
  if (!(size > 0)) return x;
  if (size > 6) return Math.sign(x);
  return copySign((size < 0.5 / NODES_PER_UNIT ? riseFrom(0, size) : minus(ONE, complement(size))).high, x);
}

export function erfc(x: number): number {
  if (Number.isNaN(x)) return x;
  return x < 0 ? minus(pair(2), complement(-x)).high : complement(x).high;
}

const TWO_OVER_ROOT_PI = 1.1283791670955126;
const NEWTON_STEPS = 6;

export function erfinv(y: number): number {
  if (!(Math.abs(y) <= 0.5)) return Math.sign(y) * erfcinv(1 - Math.abs(y));
  let x = y / TWO_OVER_ROOT_PI;
  for (let i = 0; i < NEWTON_STEPS; i++) x -= (erf(x) - y) / (TWO_OVER_ROOT_PI * exp(-x * x));
  return x;
}

export function erfcinv(y: number): number {
  if (!(y > 0)) return y === 0 ? Infinity : NaN;
  if (y > 1.5) return -erfcinv(2 - y);
  if (y >= 0.5) return erfinv(1 - y);
  // Newton's method on the logarithm, which is nearly a parabola.
  let x = Math.sqrt(-log(y) - log(1 - log(y)) / 2);
  for (let i = 0; i < NEWTON_STEPS; i++) {
    const value = Math.max(erfc(x), Number.MIN_VALUE);
    x += (log(value / y) * value) / (TWO_OVER_ROOT_PI * exp(-x * x));
  }
  return x;
}

export const normcdf = (x: number) => erfc(-x * Math.SQRT1_2) / 2;
export const normcdfinv = (p: number) => 0 - Math.SQRT2 * erfcinv(2 * p);

/** Stirling's series is accurate from here on. */
const STIRLING_START = 16;
const STIRLING_TERMS = [-3617 / 122400, 1 / 156, -691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360];
/** Past this the pair arithmetic would overflow, and the leading term is all that shows. */
const HUGE = 1e290;

/** log |gamma(x)|, for a finite `x` that is not a pole. */
function logGamma(x: number): Pair {
  if (Math.abs(x) < 1e-20) return scaled(logPair(Math.abs(x)), -1);
  if (x < 0) {
    const reflection = times(pair(x), sineOfHalfTurns(x));
    return minus(logOfPair(over(PI, scaled(reflection, Math.sign(reflection.high)))), logGamma(-x));
  }
  let raised = pair(x);
  let product = ONE;
  for (; raised.high < STIRLING_START; raised = plus(raised, ONE)) product = times(product, raised);

  const inverse = 1 / raised.high;
  const tail = STIRLING_TERMS.reduce((sum, term) => (sum + term) * inverse * inverse, 0) * inverse;
  const correction = plus(over(ONE, times(raised, pair(12))), pair(tail));
  const halfLogTwoPi = scaled(plus(logOfPair(PI), LN2), 1 / 2);
  const leading = minus(times(minus(raised, pair(0.5)), logOfPair(raised)), raised);
  return minus(plus(plus(leading, halfLogTwoPi), correction), logOfPair(product));
}

export function lgamma(x: number): number {
  if (!Number.isFinite(x)) return Math.abs(x);
  if (x <= 0 && Number.isInteger(x)) return Infinity;
  if (x === 1 || x === 2) return 0;
  return x > HUGE ? x * (log(x) - 1) : logGamma(x).high;
}

export function tgamma(x: number): number {
  if (x === 0) return 1 / x;
  if (Number.isNaN(x) || x > HUGE) return x * Infinity;
  if (x < 0 && Math.floor(x) === x) return NaN;
  const { high, low } = logGamma(x);
  return (x < 0 && Math.floor(x) % 2 !== 0 ? -1 : 1) * expOfSum(high, low, 0);
}
