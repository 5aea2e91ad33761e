import { isNull, offsetPointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import { DOUBLE, EXTENDED, type FloatFormat, SINGLE, toNumber } from '../math/exact';
import { storeExtended } from '../math/extended';
import type { Libc } from '.';
import { stringArgument } from './byte-string';
import { Errno, fail } from './errno';
import { type Parsed, parseInteger, parseReal } from './parse-number';

/** Longer than any number. Without it, walking a large buffer with `strtod` would read all of it each time. */
const LONGEST_NUMBER = 8192;
const USUAL_NUMBER = 64;
/** A number that stops this far short of the text's end cannot go on, even as `inf` into `infinity`. */
const LOOKAHEAD = 8;

export function numberNatives(libc: Libc): NativeTable {
  function parseAt<Value>(
    call: NativeCall,
    index: number,
    parse: (text: string) => Parsed<Value>,
  ): Parsed<Value> {
    const start = stringArgument(call, index, USUAL_NUMBER);
    const parsed = parse(start);
    const settled =
      start.length < USUAL_NUMBER || (parsed.length > 0 && parsed.length < USUAL_NUMBER - LOOKAHEAD);
    const whole = settled ? parsed : parse(stringArgument(call, index, LONGEST_NUMBER));
    return whole.outOfRange ? fail(libc, Errno.Range, whole) : whole;
  }

  /** The text is argument `index`, and the place for the end pointer follows it. */
  function convert<Value>(call: NativeCall, index: number, parse: (text: string) => Parsed<Value>): Value {
    const { value, length } = parseAt(call, index, parse);
    const end = call.pointer(index + 1);
    if (!isNull(end)) call.store('pointer', end, offsetPointer(call.pointer(index), length));
    return value;
  }

  const toInteger = (signed: boolean) => (call: NativeCall) => {
    const base = call.int(2);
    if (base < 0 || base === 1 || base > 36) return fail(libc, Errno.Invalid, 0);
    return convert(call, 0, (text) => parseInteger(text, base, signed));
  };
  const toReal = (call: NativeCall, index: number, format: FloatFormat) =>
    convert(call, index, (text) => parseReal(text, format));
  const atol = (call: NativeCall) => parseAt(call, 0, (text) => parseInteger(text, 10, true)).value;

  return {
    atol,
    atoll: atol,
    atoi: (call) => Number(BigInt.asIntN(32, atol(call))),
    atof: (call) => toNumber(parseAt(call, 0, (text) => parseReal(text, DOUBLE)).value),
    strtol: toInteger(true),
    strtoll: toInteger(true),
    strtoul: toInteger(false),
    strtoull: toInteger(false),
    strtof: (call) => toNumber(toReal(call, 0, SINGLE)),
    strtod: (call) => toNumber(toReal(call, 0, DOUBLE)),
    strtold: (call) => storeExtended(call, call.pointer(0), toReal(call, 1, EXTENDED)),
  };
}
