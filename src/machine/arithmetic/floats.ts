// JavaScript leaves a NaN's bits to the engine, so each NaN result is written out as the hardware makes it.
import type { LaneFunction } from '../code/op';
import { firstLane } from '../lanes';
import type { Arena } from '../memory/arena';
import { fma32, fma64 } from './fma';

const SIGN = 1 << 31;

/** The GPU has one `float` NaN. x86-64 passes an operand's on, and otherwise makes a negative one. */
function setNaN32({ i32, f32 }: Arena, d: number, a: number, b: number, w: number): void {
  if (w > 1) i32[d] = 0x7fffffff;
  else i32[d] = Number.isNaN(f32[a]) ? i32[a] : Number.isNaN(f32[b]) ? i32[b] : 0xffc00000;
}

/** Takes indexes of doubles. Both sides treat a `double` NaN as x86-64 does. */
function setNaN64({ i32, f64 }: Arena, d: number, a: number, b: number): void {
  const from = Number.isNaN(f64[a]) ? a : Number.isNaN(f64[b]) ? b : -1;
  i32[2 * d] = from < 0 ? 0 : i32[2 * from];
  i32[2 * d + 1] = from < 0 ? 0xfff80000 : i32[2 * from + 1];
}

function roundHalfToEven(x: number): number {
  const rounded = Math.round(x);
  const result = rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
  return result === 0 && x < 0 ? -0 : result;
}

/** Too rare to earn a loop each, and the same for both widths. */
const RARE: Record<string, (x: number, y: number) => number> = {
  min: (x, y) => (Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.min(x, y)),
  max: (x, y) => (Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.max(x, y)),
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  nearest: roundHalfToEven,
};

function rare(each: (apply: (x: number, y: number) => number) => LaneFunction): Record<string, LaneFunction> {
  return Object.fromEntries(Object.entries(RARE).map(([name, apply]) => [name, each(apply)]));
}

/** Which of less, equal, greater and unordered make the comparison true. */
const COMPARISONS = { lt: 1, eq: 2, le: 3, gt: 4, ge: 6, ne: 13 };

function comparisons(compare: (trueFor: number) => LaneFunction): Record<string, LaneFunction> {
  return Object.fromEntries(Object.entries(COMPARISONS).map(([name, trueFor]) => [name, compare(trueFor)]));
}

function order(x: number, y: number): number {
  return x < y ? 1 : x === y ? 2 : x > y ? 4 : 8;
}

export const FLOAT32: Record<string, LaneFunction> = {
  add(arena, d, a, b, mask, w) {
    const { f32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f32[a + l] + f32[b + l];
      if (result === result) f32[d + l] = result;
      else setNaN32(arena, d + l, a + l, b + l, w);
    }
  },
  sub(arena, d, a, b, mask, w) {
    const { f32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f32[a + l] - f32[b + l];
      if (result === result) f32[d + l] = result;
      else setNaN32(arena, d + l, a + l, b + l, w);
    }
  },
  mul(arena, d, a, b, mask, w) {
    const { f32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f32[a + l] * f32[b + l];
      if (result === result) f32[d + l] = result;
      else setNaN32(arena, d + l, a + l, b + l, w);
    }
  },
  div(arena, d, a, b, mask, w) {
    const { f32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f32[a + l] / f32[b + l];
      if (result === result) f32[d + l] = result;
      else setNaN32(arena, d + l, a + l, b + l, w);
    }
  },
  fma(arena, d, a, b, mask, w, c) {
    const { f32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = fma32(f32[a + l], f32[b + l], f32[c + l]);
      if (result === result) f32[d + l] = result;
      else setNaN32(arena, d + l, a + l, b + l, w);
    }
  },
  neg({ i32 }, d, a, _b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] ^ SIGN;
    }
  },
  abs({ i32 }, d, a, _b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = i32[a + l] & ~SIGN;
    }
  },
  ...rare((apply) => (arena, d, a, b, mask, w) => {
    const { f32 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = apply(f32[a + l], f32[b + l]);
      if (result === result) f32[d + l] = result;
      else setNaN32(arena, d + l, a + l, b + l, w);
    }
  }),
  ...comparisons((trueFor) => ({ i32, f32 }, d, a, b, mask) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +((trueFor & order(f32[a + l], f32[b + l])) !== 0);
    }
  }),
};

export const FLOAT64: Record<string, LaneFunction> = {
  add(arena, d, a, b, mask) {
    const { f64 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f64[(a >> 1) + l] + f64[(b >> 1) + l];
      if (result === result) f64[(d >> 1) + l] = result;
      else setNaN64(arena, (d >> 1) + l, (a >> 1) + l, (b >> 1) + l);
    }
  },
  sub(arena, d, a, b, mask) {
    const { f64 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f64[(a >> 1) + l] - f64[(b >> 1) + l];
      if (result === result) f64[(d >> 1) + l] = result;
      else setNaN64(arena, (d >> 1) + l, (a >> 1) + l, (b >> 1) + l);
    }
  },
  mul(arena, d, a, b, mask) {
    const { f64 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f64[(a >> 1) + l] * f64[(b >> 1) + l];
      if (result === result) f64[(d >> 1) + l] = result;
      else setNaN64(arena, (d >> 1) + l, (a >> 1) + l, (b >> 1) + l);
    }
  },
  div(arena, d, a, b, mask) {
    const { f64 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = f64[(a >> 1) + l] / f64[(b >> 1) + l];
      if (result === result) f64[(d >> 1) + l] = result;
      else setNaN64(arena, (d >> 1) + l, (a >> 1) + l, (b >> 1) + l);
    }
  },
  fma(arena, d, a, b, mask, _w, c) {
    const { f64 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = fma64(f64[(a >> 1) + l], f64[(b >> 1) + l], f64[(c >> 1) + l]);
      if (result === result) f64[(d >> 1) + l] = result;
      else setNaN64(arena, (d >> 1) + l, (a >> 1) + l, (b >> 1) + l);
    }
  },
  neg({ i32 }, d, a, _b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + 2 * l] = i32[a + 2 * l];
      i32[d + 2 * l + 1] = i32[a + 2 * l + 1] ^ SIGN;
    }
  },
  abs({ i32 }, d, a, _b, mask) {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + 2 * l] = i32[a + 2 * l];
      i32[d + 2 * l + 1] = i32[a + 2 * l + 1] & ~SIGN;
    }
  },
  ...rare((apply) => (arena, d, a, b, mask) => {
    const { f64 } = arena;
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      const result = apply(f64[(a >> 1) + l], f64[(b >> 1) + l]);
      if (result === result) f64[(d >> 1) + l] = result;
      else setNaN64(arena, (d >> 1) + l, (a >> 1) + l, (b >> 1) + l);
    }
  }),
  ...comparisons((trueFor) => ({ i32, f64 }, d, a, b, mask) => {
    for (let m = mask; m !== 0; m &= m - 1) {
      const l = firstLane(m);
      i32[d + l] = +((trueFor & order(f64[(a >> 1) + l], f64[(b >> 1) + l])) !== 0);
    }
  }),
};
