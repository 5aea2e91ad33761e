import type { Conversion, ValueType } from '../../ir/instruction';
import type { LaneFunction } from '../code/op';
import { copyRegister, shapeOf } from '../code/registers';
import { firstLane } from '../lanes';

const WORD = 2 ** 32;
const LEAST_LONG = -(2 ** 63);

/** The GPU saturates. Its NaN is 0 from a `float` to 32 bits, and otherwise has only the top bit set. */
function truncateOnDevice(x: number, bits: number, signed: boolean, fromFloat: boolean): number {
  if (Number.isNaN(x)) return fromFloat && bits === 32 ? 0 : bits === 32 ? 2 ** 31 : LEAST_LONG;
  const end = (bits === 32 ? WORD : WORD * WORD) / (signed ? 2 : 1);
  if (x >= end) return bits === 32 ? end - 1 : Infinity;
  return Math.trunc(Math.max(x, signed ? -end : 0));
}

/** x86-64 gives the least signed value when out of range, and converts to unsigned by way of signed 64 bits. */
function truncateOnHost(x: number, bits: number, signed: boolean): number {
  const whole = Math.trunc(x);
  if (signed && bits === 32) return whole >= -(2 ** 31) && whole < 2 ** 31 ? whole : -(2 ** 31);
  if (!signed && bits === 64 && whole >= -LEAST_LONG) return whole < WORD * WORD ? whole : 0;
  return whole >= LEAST_LONG && whole < -LEAST_LONG ? whole : LEAST_LONG;
}

function floatToInteger(fromFloat: boolean, bits: number, signed: boolean): LaneFunction {
  return ({ i32, f32, f64 }, d, a, _b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const x = fromFloat ? f32[a + l] : f64[(a >> 1) + l];
      const whole = w > 1 ? truncateOnDevice(x, bits, signed, fromFloat) : truncateOnHost(x, bits, signed);
      // The largest 64-bit values are not doubles, so Infinity stands for them.
      i32[d + l] = whole === Infinity ? -1 : whole;
      if (bits === 64) i32[d + w + l] = whole === Infinity ? -1 >>> +signed : Math.floor(whole / WORD);
    }
  };
}

function longToFloat(toFloat: boolean, signed: boolean): LaneFunction {
  return ({ i32, f32, f64 }, d, a, _b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const high = signed ? i32[a + w + l] : i32[a + w + l] >>> 0;
      const low = i32[a + l];
      // Folding the bits that a double would lose into one keeps a `float` from being rounded twice.
      const sticky = toFloat && Math.abs(high) >= 1 << 20 && (low & 0x7ff) !== 0;
      const value = high * WORD + ((sticky ? (low & ~0x7ff) | 0x800 : low) >>> 0);
      if (toFloat) f32[d + l] = value;
      else f64[(d >> 1) + l] = value;
    }
  };
}

function intToFloat(toFloat: boolean, signed: boolean): LaneFunction {
  return ({ i32, f32, f64 }, d, a, _b, mask) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const value = signed ? i32[a + l] : i32[a + l] >>> 0;
      if (toFloat) f32[d + l] = value;
      else f64[(d >> 1) + l] = value;
    }
  };
}

function extend(signed: boolean): LaneFunction {
  return ({ i32 }, d, a, _b, mask, w) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + w + l] = signed ? i32[a + l] >> 31 : 0;
      i32[d + l] = i32[a + l];
    }
  };
}

const floatToDouble: LaneFunction = ({ f32, f64 }, d, a, _b, mask) => {
  for (let m = mask; m !== 0; m &= m - 1) {
    const l = firstLane(m);
    f64[(d >> 1) + l] = f32[a + l];
  }
};

const doubleToFloat: LaneFunction = ({ f32, f64 }, d, a, _b, mask) => {
  for (let m = mask; m !== 0; m &= m - 1) {
    const l = firstLane(m);
    f32[d + l] = f64[(a >> 1) + l];
  }
};

const doubleBits: LaneFunction = ({ i32 }, d, a, _b, mask, w) => {
  for (let m = mask; m !== 0; m &= m - 1) {
    const l = firstLane(m);
    i32[d + l] = i32[a + 2 * l];
    i32[d + w + l] = i32[a + 2 * l + 1];
  }
};

const doubleFromBits: LaneFunction = ({ i32 }, d, a, _b, mask, w) => {
  for (let m = mask; m !== 0; m &= m - 1) {
    const l = firstLane(m);
    i32[d + 2 * l] = i32[a + l];
    i32[d + 2 * l + 1] = i32[a + w + l];
  }
};

function keepBits(to: ValueType): LaneFunction {
  const shape = shapeOf(to);
  return ({ i32 }, d, a, _b, mask, w) => copyRegister(i32, d, a, shape, w, mask);
}

export function selectConversion(mode: Conversion, from: ValueType, to: ValueType): LaneFunction {
  const signed = mode === 'signed';
  if (from === to) return keepBits(to);
  if (mode === 'bits') return from === 'f64' ? doubleBits : to === 'f64' ? doubleFromBits : keepBits(to);
  if (from === 'f32' || from === 'f64') {
    if (to === 'f32' || to === 'f64') return to === 'f64' ? floatToDouble : doubleToFloat;
    return floatToInteger(from === 'f32', to === 'i32' ? 32 : 64, signed);
  }
  if (to === 'f32' || to === 'f64') return (from === 'i32' ? intToFloat : longToFloat)(to === 'f32', signed);
  return to === 'i64' ? extend(signed) : keepBits(to);
}
