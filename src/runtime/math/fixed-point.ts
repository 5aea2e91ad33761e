import { type Pair, pair } from './double-double';
import {
  bitLength,
  type Exact,
  fromBigInt,
  fromNumber,
  integerSquareRoot,
  toBigInt,
  toNumber,
} from './exact';

/** Series on BigInts scaled by `2^bits`, good to about `bits - 20` bits. They fill tables and serve `long double`. */
export class FixedPoint {
  readonly one: bigint;
  private readonly shift: bigint;
  private knownPi?: bigint;
  private knownLn2?: bigint;

  constructor(private readonly bits: number) {
    this.shift = BigInt(bits);
    this.one = 1n << this.shift;
  }

  get pi(): bigint {
    return (this.knownPi ??=
      16n * this.oddSeries(this.one / 5n, -1n) - 4n * this.oddSeries(this.one / 239n, -1n));
  }

  get ln2(): bigint {
    return (this.knownLn2 ??= 2n * this.oddSeries(this.one / 3n, 1n));
  }

  from(x: number | Exact): bigint {
    return toBigInt(typeof x === 'number' ? fromNumber(x) : x, this.bits);
  }

  toExact(x: bigint): Exact {
    return fromBigInt(x, -this.bits);
  }

  toPair(x: bigint): Pair {
    const high = toNumber(this.toExact(x));
    return pair(high, toNumber(this.toExact(x - this.from(high))));
  }

  /** Truncates towards zero, so that the terms of a series die out whatever their sign. */
  multiply(a: bigint, b: bigint): bigint {
    const product = a * b;
    return product < 0n ? -(-product >> this.shift) : product >> this.shift;
  }

  divide(a: bigint, b: bigint): bigint {
    return (a << this.shift) / b;
  }

  sqrt(x: bigint): bigint {
    return integerSquareRoot(x << this.shift);
  }

  exp(x: bigint): Exact {
    const twos = x / this.ln2;
    const rest = x - twos * this.ln2;
    const sum = this.series(this.one, (term, n) => this.multiply(term, rest) / n);
    return fromBigInt(sum, Number(twos) - this.bits);
  }

  /** Of the magnitude. */
  log({ mantissa, exponent }: Exact): bigint {
    const top = bitLength(mantissa) - 1;
    const unit = mantissa << BigInt(this.bits - top);
    const ratio = this.divide(unit - this.one, unit + this.one);
    return 2n * this.oddSeries(ratio, 1n) + BigInt(exponent + top) * this.ln2;
  }

  sin(x: bigint): bigint {
    const angle = x % (2n * this.pi);
    const square = this.multiply(angle, angle);
    return this.series(angle, (term, n) => -this.multiply(term, square) / (2n * n * (2n * n + 1n)));
  }

  cos(x: bigint): bigint {
    return this.sin(x + this.pi / 2n);
  }

  /** Not for the origin. */
  atan2(y: bigint, x: bigint): bigint {
    if (y < 0n) return -this.atan2(-y, x);
    if (x < 0n) return this.pi - this.atan2(y, -x);
    // Adding the radius to x halves the angle.
    let base = x;
    for (let i = 0; i < 3; i++) base += integerSquareRoot(base * base + y * y);
    return 8n * this.oddSeries(this.divide(y, base), -1n);
  }

  /** Sums terms until they vanish. `next` gives term `n` from the one before. */
  series(first: bigint, next: (previous: bigint, n: bigint) => bigint): bigint {
    let sum = 0n;
    for (let term = first, n = 1n; term !== 0n; term = next(term, n++)) sum += term;
    return sum;
  }

  /** The inverse tangent for the sign -1, and the inverse hyperbolic tangent for 1. */
  private oddSeries(x: bigint, sign: bigint): bigint {
    const square = sign * this.multiply(x, x);
    return this.series(x, (term, n) => (this.multiply(term, square) * (2n * n - 1n)) / (2n * n + 1n));
  }
}

/** Enough for tables of double-doubles. */
export const tableArithmetic = new FixedPoint(160);

/** A table of pairs, each worked out when it is first needed. */
export function lazyTable(entry: (index: number) => Pair): (index: number) => Pair {
  const known: (Pair | undefined)[] = Array.from({ length: 1024 });
  return (index) => (known[index] ??= entry(index));
}
