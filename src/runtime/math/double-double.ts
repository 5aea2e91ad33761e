// Arithmetic on an unevaluated sum of two doubles, which carries about 104 bits. Nothing here guards against
// overflow: keep magnitudes below 2^990.

import { productError, sumError } from '../../machine/arithmetic/rounding-error';

export interface Pair {
  readonly high: number;
  readonly low: number;
}

export function pair(high: number, low = 0): Pair {
  return { high, low };
}

export function exactSum(a: number, b: number): Pair {
  const high = a + b;
  return { high, low: sumError(a, b, high) };
}

export function exactProduct(a: number, b: number): Pair {
  const high = a * b;
  return { high, low: productError(a, b, high) };
}

export function plus(a: Pair, b: Pair): Pair {
  const sum = a.high + b.high;
  return exactSum(sum, sumError(a.high, b.high, sum) + a.low + b.low);
}

export function minus(a: Pair, b: Pair): Pair {
  return plus(a, scaled(b, -1));
}

export function times(a: Pair, b: Pair): Pair {
  const product = a.high * b.high;
  return exactSum(product, productError(a.high, b.high, product) + a.high * b.low + a.low * b.high);
}

export function over(a: Pair, b: Pair): Pair {
  const quotient = a.high / b.high;
  const back = quotient * b.high;
  return exactSum(
    quotient,
    (a.high - back - productError(quotient, b.high, back) + a.low - quotient * b.low) / b.high,
  );
}

/** Exact when `factor` is a power of two. */
export function scaled(a: Pair, factor: number): Pair {
  return { high: a.high * factor, low: a.low * factor };
}

export function root(a: Pair): Pair {
  const guess = Math.sqrt(a.high);
  if (guess === 0) return pair(0);
  const square = guess * guess;
  return exactSum(guess, (a.high - square - productError(guess, guess, square) + a.low) / (2 * guess));
}

export const ONE = pair(1);
export const PI = pair(3.141592653589793, 1.2246467991473532e-16);
export const LN2 = pair(0.6931471805599453, 2.3190468138462996e-17);
export const LN10 = pair(2.302585092994046, -2.1707562233822494e-16);
