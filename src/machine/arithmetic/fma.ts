// `a * b + c` with one rounding, which JavaScript lacks.

import { productError, sumError } from './rounding-error';

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);
/** Between these magnitudes, splitting a product into two doubles is exact. */
const SAFE_LEAST = 2 ** -800;
const SAFE_MOST = 2 ** 800;

/** `x + y`, with the last bit set if it is inexact. Rounding that again to fewer bits is the same as rounding once. */
function addRoundingToOdd(x: number, y: number): number {
  const sum = x + y;
  const error = sumError(x, y, sum);
  if (error === 0 || error !== error) return sum;
  double[0] = sum;
  if ((words[0] & 1) !== 0) return sum;
  if (error > 0 === sum > 0) words[0]++;
  else if (words[0]-- === 0) words[1]--;
  return double[0];
}

/** The product of two floats is exact in a double. Storing the result in a float rounds it. */
export function fma32(a: number, b: number, c: number): number {
  return addRoundingToOdd(a * b, c);
}

export function fma64(a: number, b: number, c: number): number {
  const product = a * b;
  const size = Math.abs(product);
  if (!(size > SAFE_LEAST && Math.max(size, Math.abs(a), Math.abs(b), Math.abs(c)) < SAFE_MOST))
    return fmaExtreme(a, b, c);
  const sum = product + c;
  return sum + addRoundingToOdd(sumError(product, c, sum), productError(a, b, product));
}

/** `x` is `mantissa * 2 ** exponent`. */
function decompose(x: number): { mantissa: bigint; exponent: number } {
  double[0] = x;
  const biased = (words[1] >>> 20) & 0x7ff;
  const magnitude = ((words[1] & 0xfffff) + (biased > 0 ? 1 << 20 : 0)) * 2 ** 32 + (words[0] >>> 0);
  return { mantissa: BigInt(x < 0 ? -magnitude : magnitude), exponent: Math.max(biased, 1) - 1075 };
}

function powerOfTwo(exponent: number): number {
  words[0] = 0;
  words[1] = (exponent + 1023) << 20;
  return double[0];
}

function fmaExtreme(a: number, b: number, c: number): number {
  if (a === 0 || b === 0 || !Number.isFinite(a) || !Number.isFinite(b)) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [x, y, z] = [a, b, c].map(decompose);
  const productExponent = x.exponent + y.exponent;
  const exponent = Math.min(productExponent, z.exponent);
  const exact =
    ((x.mantissa * y.mantissa) << BigInt(productExponent - exponent)) +
    (z.mantissa << BigInt(z.exponent - exponent));
  const magnitude = exact < 0n ? -exact : exact;
  const dropped = Math.max(magnitude.toString(2).length - 53, -1074 - exponent, 0);
  let kept = magnitude >> BigInt(dropped);
  const twiceRest = (magnitude - (kept << BigInt(dropped))) * 2n;
  const unit = 1n << BigInt(dropped);
  if (twiceRest > unit || (twiceRest === unit && (kept & 1n) === 1n)) kept++;
  const scale = Math.min(exponent + dropped, 2046);
  const result = Number(kept) * powerOfTwo(scale >> 1) * powerOfTwo(scale - (scale >> 1));
  return exact < 0n ? -result : result;
}
