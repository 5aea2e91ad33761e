import type { LaneFunction } from '../code/op';
import { countLanes, firstLane } from '../lanes';
import { checkOverflow, divideByZero } from './division';

export function mulHighUnsigned(x: number, y: number): number {
  const x0 = x & 0xffff;
  const x1 = x >>> 16;
  const y0 = y & 0xffff;
  const y1 = y >>> 16;
  const middle = x1 * y0 + x0 * y1 + ((x0 * y0) >>> 16);
  return (x1 * y1 + Math.floor(middle / 0x10000)) | 0;
}

export function trailingZeros(x: number): number {
  return x === 0 ? 32 : firstLane(x);
}

export function reverseBits(x: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((x >>> bit) & 1);
  return reversed;
}

/** The GPU clamps a shift count where x86-64, like JavaScript, wraps it. */
function overshoots(count: number, width: number): boolean {
  return width > 1 && count >>> 0 > 31;
}

/** For operations too rare to earn a loop of their own. */
function each(apply: (x: number, y: number) => number): LaneFunction {
  return ({ i32 }, d, a, b, mask) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = apply(i32[a + l], i32[b + l]);
    }
  };
}

export const INT32: Record<string, LaneFunction> = {
  add({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] + i32[b + l];
    }
  },
  sub({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] - i32[b + l];
    }
  },
  mul({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = Math.imul(i32[a + l], i32[b + l]);
    }
  },
  div({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      if (i32[a + l] === 1 << 31) checkOverflow(i32[b + l], w);
      i32[d + l] = i32[b + l] === 0 ? divideByZero(w) : (i32[a + l] / i32[b + l]) | 0;
    }
  },
  rem({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      if (i32[a + l] === 1 << 31) checkOverflow(i32[b + l], w);
      i32[d + l] = i32[b + l] === 0 ? divideByZero(w) : (i32[a + l] % i32[b + l]) | 0;
    }
  },
  divU({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[b + l] === 0 ? divideByZero(w) : ((i32[a + l] >>> 0) / (i32[b + l] >>> 0)) | 0;
    }
  },
  remU({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[b + l] === 0 ? divideByZero(w) : ((i32[a + l] >>> 0) % (i32[b + l] >>> 0)) | 0;
    }
  },
  and({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] & i32[b + l];
    }
  },
  or({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] | i32[b + l];
    }
  },
  xor({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] ^ i32[b + l];
    }
  },
  shl({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = overshoots(i32[b + l], w) ? 0 : i32[a + l] << i32[b + l];
    }
  },
  shr({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] >> (overshoots(i32[b + l], w) ? 31 : i32[b + l]);
    }
  },
  shrU({ i32 }, d, a, b, mask, w) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = overshoots(i32[b + l], w) ? 0 : i32[a + l] >>> i32[b + l];
    }
  },
  eq({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] === i32[b + l]);
    }
  },
  ne({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] !== i32[b + l]);
    }
  },
  lt({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] < i32[b + l]);
    }
  },
  le({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] <= i32[b + l]);
    }
  },
  gt({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] > i32[b + l]);
    }
  },
  ge({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] >= i32[b + l]);
    }
  },
  ltU({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] >>> 0 < i32[b + l] >>> 0);
    }
  },
  geU({ i32 }, d, a, b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +(i32[a + l] >>> 0 >= i32[b + l] >>> 0);
    }
  },
  leU: each((x, y) => +(x >>> 0 <= y >>> 0)),
  gtU: each((x, y) => +(x >>> 0 > y >>> 0)),
  min: each(Math.min),
  max: each(Math.max),
  minU: each((x, y) => Math.min(x >>> 0, y >>> 0)),
  maxU: each((x, y) => Math.max(x >>> 0, y >>> 0)),
  mulHigh: each((x, y) => mulHighUnsigned(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0)),
  mulHighU: each(mulHighUnsigned),
  neg: each((x) => -x | 0),
  abs: each(Math.abs),
  not: each((x) => ~x),
  clz: each(Math.clz32),
  ctz: each(trailingZeros),
  popcount: each(countLanes),
  reverseBits: each(reverseBits),
  wrapI8: each((x) => (x << 24) >> 24),
  wrapU8: each((x) => x & 0xff),
  wrapI16: each((x) => (x << 16) >> 16),
  wrapU16: each((x) => x & 0xffff),
};
