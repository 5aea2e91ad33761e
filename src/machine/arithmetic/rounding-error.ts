// What a double sum or product loses to rounding, exactly.

const SPLITTER = 2 ** 27 + 1;

/** The leading 26 bits. */
export function upperHalf(x: number): number {
  const spread = x * SPLITTER;
  return spread - (spread - x);
}

/** What rounding dropped from `sum`, which is `a + b`. */
export function sumError(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** What rounding dropped from `product`, which is `a * b`. */
export function productError(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
