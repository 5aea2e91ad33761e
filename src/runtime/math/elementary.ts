// Functions that need no series.

import { copySign, exponentOf, invalid, powerOfTwo, scale } from './bits';
import { exactProduct, ONE, over, pair, plus, root } from './double-double';
import type { FloatFormat } from './exact';

/** Ties go away from zero. */
export function round(x: number): number {
  return x < 0 ? -Math.round(-x) : Math.round(x);
}

export function roundToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

export function fmod(x: number, y: number): number {
  return y === 0 || Math.abs(x) === Infinity ? invalid() : x % y;
}

export function remainder(x: number, y: number): number {
  const period = Math.abs(y);
  const rest = Math.abs(fmod(x, y));
  if (Number.isNaN(rest)) return fmod(x, y);
  const oddQuotient = Math.abs(x) % (2 * period) >= period;
  const nearest = rest > period - rest || (rest === period - rest && oddQuotient) ? rest - period : rest;
  return copySign(1, x) * nearest;
}

export function fdim(x: number, y: number): number {
  return x <= y ? 0 : x - y;
}

export function logb(x: number): number {
  return x === 0 ? -Infinity : Number.isFinite(x) ? exponentOf(x) : Math.abs(x);
}

export function ilogb(x: number): number {
  return Math.abs(x) === Infinity ? 0x7fffffff : Math.abs(x) > 0 ? exponentOf(x) : -0x80000000;
}

export function nextAfter(
  x: number,
  towards: number,
  { precision, leastExponent, overflowExponent }: FloatFormat,
): number {
  if (Number.isNaN(x) || Number.isNaN(towards)) return x + towards;
  if (x === towards) return towards;
  if (x === 0) return copySign(powerOfTwo(leastExponent), towards);
  const size = Math.abs(x);
  if (size === Infinity) return copySign(scale(1 - powerOfTwo(-precision), overflowExponent), x);
  const growing = x > 0 === towards > x;
  const exponent = exponentOf(x) - (!growing && size === powerOfTwo(exponentOf(x)) ? 1 : 0);
  const gap = powerOfTwo(Math.max(exponent + 1 - precision, leastExponent));
  return copySign(growing ? size + gap : size - gap, x);
}

/** The length of a vector, with no overflow on the way. */
export function norm(...parts: number[]): number {
  const sizes = parts.map(Math.abs);
  if (sizes.includes(Infinity)) return Infinity;
  const largest = Math.max(...sizes);
  if (!(largest > 0)) return largest;
  const twos = exponentOf(largest);
  const squares = sizes.map((size) => exactProduct(scale(size, -twos), scale(size, -twos)));
  return scale(root(squares.reduce(plus)).high, twos);
}

export function rsqrt(x: number): number {
  return x > 1e-290 && x < 1e290 ? over(ONE, root(pair(x))).high : 1 / Math.sqrt(x);
}
