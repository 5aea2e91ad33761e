import { productError, sumError, upperHalf } from '../../machine/arithmetic/rounding-error';
import { copySign, exponentOf, invalid, isNegative, powerOfTwo, scale } from './bits';
import {
  exactProduct,
  exactSum,
  minus,
  ONE,
  over,
  type Pair,
  pair,
  PI,
  plus,
  root,
  scaled,
  times,
} from './double-double';
import { TINY } from './exponential';
import { FixedPoint, lazyTable, tableArithmetic as fixed } from './fixed-point';

/** An angle is a whole number of steps round the circle, and a small rest. */
const STEPS = 128;
const QUARTER_TURN = STEPS / 4;
const STEPS_PER_RADIAN = STEPS / (2 * PI.high);
/** Below this the number of steps has 27 bits, so its products with the parts of a step are exact. */
const SMALL_ANGLE = 6e6;
const HALF_PI = scaled(PI, 1 / 2);

const [STEP_1, STEP_2, STEP_3, STEP_4] = splitStep();
/** Enough to reduce the largest double. */
const wide = new FixedPoint(1280);

const sines = lazyTable((step) =>
  step % (STEPS / 2) === 0
    ? pair(0)
    : fixed.toPair(fixed.sin((2n * fixed.pi * BigInt(step)) / BigInt(STEPS))),
);

function splitStep(): number[] {
  let rest = (2n * fixed.pi) / BigInt(STEPS);
  return [upperHalf, upperHalf, upperHalf, (x: number) => x].map((shorten) => {
    const part = shorten(fixed.toPair(rest).high);
    rest -= fixed.from(part);
    return part;
  });
}

/** The sine of `steps` steps plus `r + rLow`, to about 63 bits. */
function sineNearStep(steps: number, r: number, rLow: number): Pair {
  const sine = sines(steps & (STEPS - 1));
  const cosine = sines((steps + QUARTER_TURN) & (STEPS - 1));
  const square = r * r;
  const sineTail = rLow - r * square * (1 / 6 - square * (1 / 120 - square * (1 / 5040 - square / 362880)));
  const cosineTail = -r * rLow - square * (1 / 2 - square * (1 / 24 - square * (1 / 720 - square / 40320)));
  const slope = cosine.high * r;
  const high = sine.high + slope;
  const dropped = sumError(sine.high, slope, high) + productError(cosine.high, r, slope);
  return exactSum(
    high,
    dropped + sine.low + cosine.low * r + cosine.high * sineTail + sine.high * cosineTail,
  );
}

/** The sine of a finite `x` plus `shift` steps. */
function shiftedSine(x: number, shift: number): Pair {
  if (Math.abs(x) > SMALL_ANGLE) return shiftedSineOfLarge(x, shift);
  const steps = Math.floor(x * STEPS_PER_RADIAN + 0.5) | 0;
  const first = x - steps * STEP_1;
  const second = first - steps * STEP_2;
  const r = second - steps * STEP_3;
  const rLow =
    sumError(first, -steps * STEP_2, second) + sumError(second, -steps * STEP_3, r) - steps * STEP_4;
  return sineNearStep(steps + shift, r, rLow);
}

function shiftedSineOfLarge(x: number, shift: number): Pair {
  const step = (2n * wide.pi) / BigInt(STEPS);
  const angle = wide.from(x);
  const steps = (angle + (x < 0 ? -step : step) / 2n) / step;
  const { high, low } = wide.toPair(angle - steps * step);
  return sineNearStep(Number(steps % BigInt(STEPS)) + shift, high, low);
}

function undefinedAt(x: number): number {
  return Number.isNaN(x) ? x : invalid();
}

export function sin(x: number): number {
  if (Math.abs(x) < TINY) return x;
  return Number.isFinite(x) ? shiftedSine(x, 0).high : undefinedAt(x);
}

export function cos(x: number): number {
  return Number.isFinite(x) ? shiftedSine(x, QUARTER_TURN).high : undefinedAt(x);
}

export function tan(x: number): number {
  if (Math.abs(x) < TINY) return x;
  return Number.isFinite(x) ? over(shiftedSine(x, 0), shiftedSine(x, QUARTER_TURN)).high : undefinedAt(x);
}

/** The sine of `pi * x` plus `shift` steps, for a finite `x`. */
export function sineOfHalfTurns(x: number, shift = 0): Pair {
  const exactSteps = (x % 2) * (STEPS / 2);
  const steps = Math.round(exactSteps);
  const { high, low } = times(pair((exactSteps - steps) / (STEPS / 2)), PI);
  return sineNearStep(steps + shift, high, low);
}

export function sinpi(x: number): number {
  if (!Number.isFinite(x)) return NaN;
  return Number.isInteger(x) ? copySign(0, x) : sineOfHalfTurns(x).high;
}

export function cospi(x: number): number {
  return Number.isFinite(x) ? sineOfHalfTurns(x, QUARTER_TURN).high + 0 : NaN;
}

const SLOPES = 64;
const arctangents = lazyTable((node) => fixed.toPair(fixed.atan2(fixed.from(node), fixed.from(SLOPES))));

/** The angle of a point in the first quadrant. */
function angleOf(y: Pair, x: Pair): Pair {
  if (y.high > x.high) return minus(HALF_PI, angleOf(x, y));
  const node = Math.round((y.high / x.high) * SLOPES);
  const slope = pair(node / SLOPES);
  // The tangent of what is left after turning back by the node's angle.
  const { high: t, low } = over(minus(y, times(x, slope)), plus(x, times(y, slope)));
  const square = t * t;
  const tail = low - t * square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square / 9)));
  return plus(arctangents(node), pair(t, tail));
}

function firstQuadrantAngle(y: number, x: number): Pair {
  if (y === Infinity) return x === Infinity ? scaled(PI, 1 / 4) : HALF_PI;
  if (y === 0) return pair(0);
  if (y / x < powerOfTwo(-60)) return pair(y / x);
  const twos = -exponentOf(Math.max(x, y));
  return angleOf(pair(scale(y, twos)), pair(scale(x, twos)));
}

export function atan2(y: number, x: number): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return x + y;
  const angle = firstQuadrantAngle(Math.abs(y), Math.abs(x));
  return copySign((isNegative(x) ? minus(PI, angle) : angle).high, y);
}

export const atan = (x: number) => atan2(x, 1);

const otherSide = (x: number) => root(minus(ONE, exactProduct(x, x)));

export function asin(x: number): number {
  if (!(Math.abs(x) >= TINY)) return x;
  return Math.abs(x) > 1 ? NaN : copySign(angleOf(pair(Math.abs(x)), otherSide(x)).high, x);
}

export function acos(x: number): number {
  if (!(Math.abs(x) <= 1)) return Number.isNaN(x) ? x : NaN;
  const angle = angleOf(otherSide(x), pair(Math.abs(x)));
  return (x < 0 ? minus(PI, angle) : angle).high;
}
