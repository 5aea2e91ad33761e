// The natives of ww/wide.h, and the maths library on `long double`.

import { FaultSignal } from '../../machine/fault';
import { offsetPointer } from '../../machine/memory/pointer';
import type { Native, NativeCall, NativeTable } from '../../machine/native';
import {
  add,
  compare,
  divide,
  type Exact,
  EXTENDED,
  fromBigInt,
  fromNumber,
  multiply,
  negate,
  round,
  SINGLE,
  toBigInt,
  toNumber,
} from './exact';
import { loadExtended, storeExtended } from './extended';
import { BINARY_EXTENDED, UNARY_EXTENDED } from './extended-functions';

const UNORDERED = 2;
/** What x86-64 gives for a value that no `long` holds. */
const INDEFINITE = -(1n << 63n);
/** Scaling by more than this overflows or vanishes, whatever the value. */
const FARTHEST_SCALE = 40000;

const real = (call: NativeCall, index: number) => loadExtended(call, call.pointer(index));

function unsigned(call: NativeCall, index: number): bigint {
  const at = call.pointer(index);
  return call.load('u64', at) | (call.load('u64', offsetPointer(at, 8)) << 64n);
}

const signed = (call: NativeCall, index: number) => BigInt.asIntN(128, unsigned(call, index));

function givingReal(compute: (call: NativeCall) => Exact): Native {
  return (call) => storeExtended(call, call.pointer(0), compute(call));
}

function givingInteger(compute: (call: NativeCall) => bigint): Native {
  return (call) => {
    const value = compute(call);
    call.store('u64', call.pointer(0), BigInt.asUintN(64, value));
    call.store('u64', offsetPointer(call.pointer(0), 8), BigInt.asUintN(64, value >> 64n));
  };
}

const onReal = (operate: (x: Exact) => Exact) => givingReal((call) => operate(real(call, 1)));
const onReals = (operate: (x: Exact, y: Exact) => Exact) =>
  givingReal((call) => operate(real(call, 1), real(call, 2)));
const onIntegers = (load: typeof signed, operate: (a: bigint, b: bigint) => bigint) =>
  givingInteger((call) => operate(load(call, 1), load(call, 2)));
const shiftCount = (call: NativeCall) => BigInt(call.int(2) & 127);
const toSingle = (x: Exact) => toNumber(round(x, SINGLE));

function divisor(value: bigint): bigint {
  if (value === 0n) throw new FaultSignal('divide-by-zero', 'an `__int128` was divided by zero');
  return value;
}

function toLong(x: Exact, limit: bigint): bigint {
  const whole = toBigInt(x);
  return x.kind === 'finite' && whole >= INDEFINITE && whole < limit ? BigInt.asIntN(64, whole) : INDEFINITE;
}

function order(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export const wideNatives: NativeTable = {
  ...Object.fromEntries(Object.entries(UNARY_EXTENDED).map(([name, operate]) => [name, onReal(operate)])),
  ...Object.fromEntries(Object.entries(BINARY_EXTENDED).map(([name, operate]) => [name, onReals(operate)])),
  ldexpl: givingReal((call) =>
    multiply(real(call, 1), fromBigInt(1n, Math.max(-FARTHEST_SCALE, Math.min(FARTHEST_SCALE, call.int(2))))),
  ),

  __ww_ld_add: onReals(add),
  __ww_ld_sub: onReals((x, y) => add(x, y.kind === 'nan' ? y : negate(y))),
  __ww_ld_mul: onReals(multiply),
  __ww_ld_div: onReals((x, y) => divide(x, y, EXTENDED)),
  __ww_ld_neg: onReal(negate),
  __ww_ld_compare(call) {
    const result = compare(real(call, 0), real(call, 1));
    return Number.isNaN(result) ? UNORDERED : result;
  },
  __ww_ld_from_f64: givingReal((call) => fromNumber(call.float(1))),
  __ww_ld_from_i64: givingReal((call) => fromBigInt(call.long(1))),
  __ww_ld_from_u64: givingReal((call) => fromBigInt(BigInt.asUintN(64, call.long(1)))),
  __ww_ld_from_i128: givingReal((call) => fromBigInt(signed(call, 1))),
  __ww_ld_from_u128: givingReal((call) => fromBigInt(unsigned(call, 1))),
  __ww_ld_to_f32: (call) => toSingle(real(call, 0)),
  __ww_ld_to_f64: (call) => toNumber(real(call, 0)),
  __ww_ld_to_i64: (call) => toLong(real(call, 0), 1n << 63n),
  __ww_ld_to_u64: (call) => toLong(real(call, 0), 1n << 64n),
  __ww_ld_to_i128: givingInteger((call) => toBigInt(real(call, 1))),

  __ww_i128_add: onIntegers(unsigned, (a, b) => a + b),
  __ww_i128_sub: onIntegers(unsigned, (a, b) => a - b),
  __ww_i128_mul: onIntegers(unsigned, (a, b) => a * b),
  __ww_i128_div: onIntegers(signed, (a, b) => a / divisor(b)),
  __ww_i128_divU: onIntegers(unsigned, (a, b) => a / divisor(b)),
  __ww_i128_rem: onIntegers(signed, (a, b) => a % divisor(b)),
  __ww_i128_remU: onIntegers(unsigned, (a, b) => a % divisor(b)),
  __ww_i128_and: onIntegers(unsigned, (a, b) => a & b),
  __ww_i128_or: onIntegers(unsigned, (a, b) => a | b),
  __ww_i128_xor: onIntegers(unsigned, (a, b) => a ^ b),
  __ww_i128_shl: givingInteger((call) => unsigned(call, 1) << shiftCount(call)),
  __ww_i128_shr: givingInteger((call) => signed(call, 1) >> shiftCount(call)),
  __ww_i128_shrU: givingInteger((call) => unsigned(call, 1) >> shiftCount(call)),
  __ww_i128_compare: (call) => order(signed(call, 0), signed(call, 1)),
  __ww_i128_compareU: (call) => order(unsigned(call, 0), unsigned(call, 1)),
  __ww_i128_from_f64: givingInteger((call) => toBigInt(fromNumber(call.float(1)))),
  __ww_i128_to_f32: (call) => toSingle(fromBigInt(signed(call, 0))),
  __ww_u128_to_f32: (call) => toSingle(fromBigInt(unsigned(call, 0))),
  __ww_i128_to_f64: (call) => Number(signed(call, 0)),
  __ww_u128_to_f64: (call) => Number(unsigned(call, 0)),
};
