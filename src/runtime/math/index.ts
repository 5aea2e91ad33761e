// The maths library of both sides. It uses only operations that IEEE 754 defines exactly, never `Math.sin` and
// its like, which differ between browsers.

import { FaultSignal } from '../../machine/fault';
import type { NativeCall, NativeTable, PureNative } from '../../machine/native';
import { copySign, exponentOf, powerOfTwo, scale } from './bits';
import { fdim, fmod, ilogb, logb, nextAfter, norm, remainder, round, rsqrt } from './elementary';
import { DOUBLE, SINGLE } from './exact';
import {
  acosh,
  asinh,
  atanh,
  cbrt,
  cosh,
  exp,
  exp10,
  exp2,
  expm1,
  log,
  log10,
  log1p,
  log2,
  logOfSingle,
  pow,
  sinh,
  tanh,
} from './exponential';
import { HALF_CONVERSIONS } from './half';
import { INTEGER_INTRINSICS } from './integer-intrinsics';
import { roundingNatives } from './rounding-intrinsics';
import { erf, erfc, erfcinv, erfinv, lgamma, normcdf, normcdfinv, tgamma } from './special';
import { acos, asin, atan, atan2, cos, cospi, sin, sinpi, tan } from './trigonometric';
import { wideNatives } from './wide';

type PureTable = Readonly<Record<string, PureNative['pure']>>;

/** Each also serves as its `float` form, whose result the machine rounds. */
const DOUBLE_FUNCTIONS: PureTable = {
  ...{ exp, exp2, exp10, expm1, log, log2, log10, log1p, pow, cbrt, rsqrt },
  ...{ sin, cos, tan, asin, acos, atan, atan2, sinpi, cospi, sinh, cosh, tanh, asinh, acosh, atanh },
  ...{ erf, erfc, erfinv, erfcinv, normcdf, normcdfinv, lgamma, tgamma },
  ...{ round, fmod, remainder, fdim, logb },
  rcbrt: (x) => 1 / cbrt(x),
  hypot: (x, y) => norm(x, y),
  copysign: copySign,
  ldexp: scale,
  nextafter: (x, y) => nextAfter(x, y, DOUBLE),
};

const { fround } = Math;
const [LOG2_E, LOG2_10, LN_2, LOG10_2] = [Math.LOG2E, log2(10), Math.LN2, log10(2)].map(fround);

const log2f = (x: number) => logOfSingle(x) * Math.LOG2E;

const OTHER_FUNCTIONS: PureTable = {
  ilogb,
  norm3d: (x, y, z) => norm(x, y, z),
  norm4d: norm,
  nextafterf: (x, y) => nextAfter(x, y, SINGLE),
  // A double has bits to spare for these, so they skip the pair arithmetic.

  logf: logOfSingle,
  log2f,
  powf: (x, y) => (x > 0 && x !== 1 && y !== 0 && y !== 2 ? exp(y * logOfSingle(x)) : pow(x, y)),
  tanhf: (x) => (Math.abs(x) > 0.01 ? 1 - 2 / (exp(2 * x) + 1) : tanh(x)),

  // The fast intrinsics take the hardware's route through base two, which is where most of their error comes from.
  __expf: (x) => exp2(fround(x * LOG2_E)),
  __exp10f: (x) => exp2(fround(x * LOG2_10)),
  __logf: (x) => fround(log2f(x)) * LN_2,
  __log10f: (x) => fround(log2f(x)) * LOG10_2,
  __powf: (x, y) => exp2(fround(y * fround(log2f(x)))),
  __fdividef: (x, y) => (Math.abs(y) > powerOfTwo(126) ? x * (0 * Math.sign(y)) : x / y),
  // These have names of their own only so that the time model can tell them from the library's.
  __sinf: sin,
  __cosf: cos,
  __tanf: tan,
  __log2f: log2f,
  __saturatef: (x) => (x > 0 ? Math.min(x, 1) : 0),
};

function splitFraction(call: NativeCall, type: 'f32' | 'f64'): number {
  const x = call.float(0);
  call.store(type, call.pointer(1), Math.trunc(x));
  return Math.abs(x) === Infinity ? 1 / x : x % 1;
}

function frexp(call: NativeCall): number {
  const x = call.float(0);
  const exponent = x !== 0 && Number.isFinite(x) ? exponentOf(x) + 1 : 0;
  call.store('i32', call.pointer(1), exponent);
  return scale(x, -exponent);
}

function pureNatives(table: PureTable, suffix = ''): NativeTable {
  return Object.fromEntries(Object.entries(table).map(([name, pure]) => [name + suffix, { pure }]));
}

export const mathNatives: NativeTable = {
  ...pureNatives(DOUBLE_FUNCTIONS),
  ...pureNatives(DOUBLE_FUNCTIONS, 'f'),
  ...pureNatives({ ...OTHER_FUNCTIONS, ...INTEGER_INTRINSICS, ...HALF_CONVERSIONS }),
  rsqrtf: { pure: (x) => 1 / Math.sqrt(x), reciprocalRoot: true },
  ...roundingNatives,
  ...wideNatives,
  frexp,
  modf: (call) => splitFraction(call, 'f64'),
  modff: (call) => splitFraction(call, 'f32'),
  nan: () => NaN,
  bessel() {
    throw new FaultSignal('unsupported', 'Warpwalk does not support Bessel functions');
  },
};
