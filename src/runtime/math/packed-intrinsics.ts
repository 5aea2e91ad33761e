// The intrinsics that treat a word as two 16-bit or four 8-bit lanes.
import type { PureNative } from '../../machine/native';

type Pure = PureNative['pure'];
type Operate = (a: number, b: number) => number;

function lanesOf(word: number, bits: number, signed: boolean): number[] {
  return Array.from({ length: 32 / bits }, (_, lane) => {
    const atTop = word << (32 - bits * (lane + 1));
    return signed ? atTop >> (32 - bits) : atTop >>> (32 - bits);
  });
}

function results(operate: Operate, bits: number, signed: boolean, a: number, b: number): number[] {
  const others = lanesOf(b, bits, signed);
  return lanesOf(a, bits, signed).map((value, lane) => operate(value, others[lane]));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value);
const distance: Operate = (a, b) => Math.abs(a - b);

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

/** Keyed by each name's middle: `addus` for `__vaddus4`. */
function operations(bits: number, signed: boolean): Record<string, Operate> {
  const sign = signed ? 's' : 'u';
  const [least, most] = signed ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1];
  const saturate = (value: number) => Math.max(least, Math.min(most, value));
  const table: Record<string, Operate> = {
    [`add${sign}s`]: (a, b) => saturate(a + b),
    [`sub${sign}s`]: (a, b) => saturate(a - b),
    [`min${sign}`]: Math.min,
    [`max${sign}`]: Math.max,
    [`avg${sign}`]: (a, b) => (a + b + Number(a + b >= 0)) >> 1,
    [`absdiff${sign}`]: distance,
  };
  for (const [name, holds] of Object.entries(COMPARISONS)) {
    const suffix = name === 'eq' || name === 'ne' ? '' : sign;
    table[`cmp${name}${suffix}`] = (a, b) => -Number(holds(a, b));
    table[`set${name}${suffix}`] = (a, b) => Number(holds(a, b));
  }
  if (!signed) return { ...table, add: (a, b) => a + b, sub: (a, b) => a - b, haddu: (a, b) => (a + b) >> 1 };
  return {
    ...table,
    abs: Math.abs,
    neg: (a) => -a,
    absss: (a) => saturate(Math.abs(a)),
    negss: (a) => saturate(-a),
  };
}

function family(bits: number, signed: boolean): [string, Pure][] {
  const pack = (lanes: number[]) =>
    lanes.reduce((word, value, lane) => word | ((value & (2 ** bits - 1)) << (bits * lane)), 0);
  return [
    ...Object.entries(operations(bits, signed)).map(([name, operate]): [string, Pure] => [
      `__v${name}${32 / bits}`,
      (a, b) => pack(results(operate, bits, signed, a, b)),
    ]),
    [`__vsad${signed ? 's' : 'u'}${32 / bits}`, (a, b) => sum(results(distance, bits, signed, a, b))],
  ];
}

/** The lanes of `a`, times the bytes of `b` from `firstByte` on. */
function dotProduct(bits: number, signed: boolean, firstByte = 0): Pure {
  return (a, b, addend) => {
    const bytes = lanesOf(b, 8, signed);
    return (sum(lanesOf(a, bits, signed).map((value, lane) => value * bytes[firstByte + lane])) + addend) | 0;
  };
}

export const PACKED_INTRINSICS: Readonly<Record<string, Pure>> = {
  ...Object.fromEntries([8, 16].flatMap((bits) => [...family(bits, true), ...family(bits, false)])),
  __dp4a: dotProduct(8, true),
  dp4aUnsigned: dotProduct(8, false),
  __dp2a_lo: dotProduct(16, true),
  dp2aLowUnsigned: dotProduct(16, false),
  __dp2a_hi: dotProduct(16, true, 2),
  dp2aHighUnsigned: dotProduct(16, false, 2),
};
