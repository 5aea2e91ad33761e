// A 64-bit value is two words, `w` apart. BigInt is twenty times slower, so only rare paths use it.
import type { LaneFunction } from '../code/op';
import { readRegister, writeRegister } from '../code/registers';
import { countLanes, firstLane } from '../lanes';
import { checkOverflow, divideByZero } from './division';
import { mulHighUnsigned, reverseBits, trailingZeros } from './int32';

const WORD = 2 ** 32;
/** High words smaller than this leave the value exact in a double. */
const EXACT_HIGH = 1 << 21;

const unsigned = (x: bigint) => BigInt.asUintN(64, x);

function each(apply: (x: bigint, y: bigint) => bigint): LaneFunction {
  return (arena, d, a, b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const [x, y] = [a, b].map((register) => BigInt(readRegister(arena, register, 'i64', w, l)));
      writeRegister(arena, d, 'i64', w, l, apply(x, y));
    }
  };
}

/** For operations whose two halves are each one 32-bit expression. An `i32` result has no `high`. */
function halves(
  low: (xLow: number, xHigh: number, yLow: number, yHigh: number) => number,
  high?: typeof low,
): LaneFunction {
  return ({ i32 }, d, a, b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = low(i32[a + l], i32[a + w + l], i32[b + l], i32[b + w + l]);
      if (high) i32[d + w + l] = high(i32[a + l], i32[a + w + l], i32[b + l], i32[b + w + l]);
      i32[d + l] = result;
    }
  };
}

/** Which of less, equal and greater make the comparison true. */
const LESS = 1;
const EQUAL = 2;
const GREATER = 4;

function compare(trueFor: number, signed: boolean): LaneFunction {
  const flip = signed ? 0 : 1 << 31;
  return ({ i32 }, d, a, b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const sameHigh = i32[a + w + l] === i32[b + w + l];
      const x = sameHigh ? i32[a + l] ^ (1 << 31) : i32[a + w + l] ^ flip;
      const y = sameHigh ? i32[b + l] ^ (1 << 31) : i32[b + w + l] ^ flip;
      i32[d + l] = +((trueFor & (x < y ? LESS : x === y ? EQUAL : GREATER)) !== 0);
    }
  };
}

function divide(remainder: boolean, signed: boolean): LaneFunction {
  const read = signed ? (x: bigint) => x : unsigned;
  const large = each((x, y) => (remainder ? read(x) % read(y) : read(x) / read(y)));
  const least = signed ? -EXACT_HIGH : 0;
  return (arena, d, a, b, mask, w, c) => {
    const { i32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const xHigh = i32[a + w + l];
      const yHigh = i32[b + w + l];
      const x = xHigh * WORD + (i32[a + l] >>> 0);
      const y = yHigh * WORD + (i32[b + l] >>> 0);
      if (y !== 0 && (xHigh < least || xHigh >= EXACT_HIGH || yHigh < least || yHigh >= EXACT_HIGH)) {
        if (signed && xHigh === 1 << 31 && i32[a + l] === 0) checkOverflow(y, w);
        large(arena, d, a, b, 1 << l, w, c);
        continue;
      }
      const result = y === 0 ? divideByZero(w) : remainder ? x % y : (x - (x % y)) / y;
      i32[d + l] = result;
      i32[d + w + l] = Math.floor(result / WORD);
    }
  };
}

/** Past 63 the GPU shifts everything out, and x86-64 wraps the count. */
function shiftCount(count: number, width: number): number {
  return width > 1 && count >>> 0 > 63 ? 64 : count & 63;
}

function shiftRight(signed: boolean): LaneFunction {
  return ({ i32 }, d, a, b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const count = shiftCount(i32[b + l], w);
      const low = count < 32 ? i32[a + l] : i32[a + w + l];
      const fill = signed ? i32[a + w + l] >> 31 : 0;
      const high = count < 32 ? i32[a + w + l] : fill;
      const bits = count & 31;
      i32[d + l] = count === 64 ? fill : bits === 0 ? low : (low >>> bits) | (high << (32 - bits));
      i32[d + w + l] = signed ? high >> bits : high >>> bits;
    }
  };
}

export const INT64: Record<string, LaneFunction> = {
  add({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const low = (i32[a + l] + i32[b + l]) | 0;
      i32[d + w + l] = i32[a + w + l] + i32[b + w + l] + +(low >>> 0 < i32[a + l] >>> 0);
      i32[d + l] = low;
    }
  },
  sub({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + w + l] = i32[a + w + l] - i32[b + w + l] - +(i32[a + l] >>> 0 < i32[b + l] >>> 0);
      i32[d + l] = i32[a + l] - i32[b + l];
    }
  },
  mul({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const x = i32[a + l];
      const y = i32[b + l];
      i32[d + w + l] = mulHighUnsigned(x, y) + Math.imul(x, i32[b + w + l]) + Math.imul(i32[a + w + l], y);
      i32[d + l] = Math.imul(x, y);
    }
  },
  and({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] & i32[b + l];
      i32[d + w + l] = i32[a + w + l] & i32[b + w + l];
    }
  },
  shl({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const count = shiftCount(i32[b + l], w);
      const low = count < 32 ? i32[a + l] : 0;
      const high = count < 32 ? i32[a + w + l] : count < 64 ? i32[a + l] : 0;
      const bits = count & 31;
      i32[d + l] = low << bits;
      i32[d + w + l] = bits === 0 ? high : (high << bits) | (low >>> (32 - bits));
    }
  },
  shr: shiftRight(true),
  shrU: shiftRight(false),
  div: divide(false, true),
  divU: divide(false, false),
  rem: divide(true, true),
  remU: divide(true, false),
  eq: compare(EQUAL, true),
  ne: compare(LESS | GREATER, true),
  lt: compare(LESS, true),
  le: compare(LESS | EQUAL, true),
  gt: compare(GREATER, true),
  ge: compare(GREATER | EQUAL, true),
  ltU: compare(LESS, false),
  leU: compare(LESS | EQUAL, false),
  gtU: compare(GREATER, false),
  geU: compare(GREATER | EQUAL, false),
  or: halves(
    (x, _xHigh, y) => x | y,
    (_x, xHigh, _y, yHigh) => xHigh | yHigh,
  ),
  xor: halves(
    (x, _xHigh, y) => x ^ y,
    (_x, xHigh, _y, yHigh) => xHigh ^ yHigh,
  ),
  not: halves(
    (x) => ~x,
    (_x, high) => ~high,
  ),
  neg: halves(
    (x) => -x | 0,
    (x, high) => ~high + +(x === 0),
  ),
  reverseBits: halves((_x, high) => reverseBits(high), reverseBits),
  clz: halves((x, high) => (high === 0 ? 32 + Math.clz32(x) : Math.clz32(high))),
  ctz: halves((x, high) => (x === 0 ? 32 + trailingZeros(high) : trailingZeros(x))),
  popcount: halves((x, high) => countLanes(x) + countLanes(high)),
  abs: each((x) => (x < 0n ? -x : x)),
  min: each((x, y) => (x < y ? x : y)),
  max: each((x, y) => (x > y ? x : y)),
  minU: each((x, y) => (unsigned(x) < unsigned(y) ? x : y)),
  maxU: each((x, y) => (unsigned(x) > unsigned(y) ? x : y)),
  mulHigh: each((x, y) => (x * y) >> 64n),
  mulHighU: each((x, y) => (unsigned(x) * unsigned(y)) >> 64n),
};
