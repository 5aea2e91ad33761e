// `__fadd_rz`, `__ll2float_ru` and the rest of the intrinsics that name their rounding mode.

import type { Native, NativeCall, NativeTable } from '../../machine/native';
import {
  add,
  divide,
  DOUBLE,
  type Exact,
  type FloatFormat,
  fromBigInt,
  fromNumber,
  multiply,
  negate,
  round,
  type RoundingMode,
  SINGLE,
  squareRoot,
  toNumber,
} from './exact';

const ROUNDING_SUFFIXES: Readonly<Record<string, RoundingMode>> = {
  rn: 'nearest',
  rz: 'zero',
  ru: 'up',
  rd: 'down',
};

interface Operation {
  readonly exact: (operands: Exact[], format: FloatFormat, mode: RoundingMode) => Exact;
  /** Where rounding a double once more, to a float, still gives the nearest. */
  readonly nearest?: (a: number, b: number) => number;
}

const OPERATIONS: Readonly<Record<string, Operation>> = {
  add: { exact: ([a, b], _, mode) => add(a, b, mode), nearest: (a, b) => a + b },
  sub: { exact: ([a, b], _, mode) => add(a, negate(b), mode), nearest: (a, b) => a - b },
  mul: { exact: ([a, b]) => multiply(a, b), nearest: (a, b) => a * b },
  div: { exact: ([a, b], format, mode) => divide(a, b, format, mode), nearest: (a, b) => a / b },
  rcp: { exact: ([a], format, mode) => divide(fromBigInt(1n), a, format, mode), nearest: (a) => 1 / a },
  sqrt: { exact: ([a], format, mode) => squareRoot(a, format, mode), nearest: Math.sqrt },
};
const FUSED: Operation = { exact: ([a, b, c], _, mode) => add(multiply(a, b), c, mode) };
const NARROWING: Operation = { exact: ([a]) => a, nearest: (a) => a };

function arithmetic({ exact, nearest }: Operation, format: FloatFormat, mode: RoundingMode): Native {
  if (nearest && mode === 'nearest') return { pure: nearest };
  return { pure: (a, b, c) => toNumber(round(exact([a, b, c].map(fromNumber), format, mode), format, mode)) };
}

function inMode(mode: RoundingMode): NativeTable {
  const fromInteger = (format: FloatFormat, read: (call: NativeCall) => bigint) => (call: NativeCall) =>
    toNumber(round(fromBigInt(read(call)), format, mode));
  const operations = Object.entries(OPERATIONS).flatMap(([name, operation]) => [
    [`__f${name}`, arithmetic(operation, SINGLE, mode)],
    [`__d${name}`, arithmetic(operation, DOUBLE, mode)],
  ]);
  return {
    ...Object.fromEntries(operations),
    __fmaf: arithmetic(FUSED, SINGLE, mode),
    __fma: arithmetic(FUSED, DOUBLE, mode),
    __double2float: arithmetic(NARROWING, SINGLE, mode),
    __int2float: arithmetic(NARROWING, SINGLE, mode),
    __uint2float: fromInteger(SINGLE, (call) => BigInt(call.uint(0))),
    __ll2float: fromInteger(SINGLE, (call) => call.long(0)),
    __ll2double: fromInteger(DOUBLE, (call) => call.long(0)),
    __ull2float: fromInteger(SINGLE, (call) => BigInt.asUintN(64, call.long(0))),
    __ull2double: fromInteger(DOUBLE, (call) => BigInt.asUintN(64, call.long(0))),
  };
}

export const roundingNatives: NativeTable = Object.fromEntries(
  Object.entries(ROUNDING_SUFFIXES).flatMap(([suffix, mode]) =>
    Object.entries(inMode(mode)).map(([name, native]) => [`${name}_${suffix}`, native]),
  ),
);
