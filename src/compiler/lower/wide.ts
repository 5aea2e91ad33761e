import type { BinaryOperator, Comparison, Operand, ValueType } from '../../ir/instruction';
import { DOUBLE, integerOf, LONG, sizeOf, UNSIGNED_LONG } from '../check/model';
import type { ExpressionOf, Type } from '../check/model';
import { isSigned } from './abi';
import { loadPointer, shifted, storeRaw } from './access';
import { memoryAt, type Lowering } from './context';
import { convertArithmetic } from './conversions';
import { extendedBits } from './extended-literal';
import { i32, i64 } from './operands';
import { value } from './values';

// `long double` on the host, and `__int128`. Each value is a pointer to 16 bytes, for the natives of `ww/wide.h`.

const UNORDERED = 2;

function prefixOf(type: Type): string {
  return type.kind === 'float' ? '__ww_ld' : '__ww_i128';
}

function produce(f: Lowering, type: Type, name: string, ...args: Operand[]): Operand {
  const { address } = f.scratch(type);
  f.b.emit({ op: 'native', name, args: [address, ...args] });
  return address;
}

function query(f: Lowering, type: ValueType, name: string, ...args: Operand[]): Operand {
  return f.b.compute(type, (dest) => ({ op: 'native', name, dest, args }));
}

export function fromWords(f: Lowering, type: Type, words: readonly Operand[]): Operand {
  const result = f.scratch(type);
  words.forEach((word, index) => storeRaw(f, shifted(result, index * 8), word));
  return result.address;
}

function fromBits(f: Lowering, type: Type, bits: bigint): Operand {
  return fromWords(f, type, [i64(bits), i64(bits >> 64n)]);
}

export function wideConstant(f: Lowering, it: ExpressionOf<'integer' | 'float'>): Operand {
  f.at(it.span);
  if (it.kind === 'integer') return fromBits(f, it.type, it.value);
  // A named constant was folded with only the precision of a `double`.
  const initializer = it.source && f.program.initializerOf(it.source);
  if (initializer) return value(f, initializer);
  if (it.text !== undefined) return fromBits(f, it.type, extendedBits(it.text));
  return produce(f, it.type, '__ww_ld_from_f64', { kind: 'f64', value: it.value });
}

export function wideArithmetic(
  f: Lowering,
  operator: BinaryOperator,
  type: Type,
  left: Operand,
  right: Operand,
): Operand {
  return produce(f, type, `${prefixOf(type)}_${operator}`, left, right);
}

export function wideNegate(f: Lowering, operator: '-' | '~', type: Type, operand: Operand): Operand {
  if (type.kind === 'float') return produce(f, type, '__ww_ld_neg', operand);
  return wideArithmetic(f, 'sub', type, fromBits(f, type, operator === '-' ? 0n : -1n), operand);
}

export function wideCompare(
  f: Lowering,
  operator: Comparison,
  type: Type,
  left: Operand,
  right: Operand,
): Operand {
  const unsigned = type.kind !== 'float' && !isSigned(type);
  const order = query(f, 'i32', `${prefixOf(type)}_compare${unsigned ? 'U' : ''}`, left, right);
  if (operator === 'gt') return f.b.compare('eq', order, i32(1));
  return operator === 'ge' ? f.b.compare('ltU', order, i32(UNORDERED)) : f.b.compare(operator, order, i32(0));
}

export function wideIsTrue(f: Lowering, type: Type, operand: Operand): Operand {
  return wideCompare(f, 'ne', type, operand, fromBits(f, type, 0n));
}

export function convertWide(f: Lowering, source: Operand, from: Type, to: Type): Operand {
  const [fromFloat, toFloat] = [from.kind === 'float', to.kind === 'float'];
  const sign = (type: Type) => (isSigned(type) ? 'i' : 'u');
  const word = (type: Type) => (integerOf(type)?.signed || sizeOf(type) < 8 ? LONG : UNSIGNED_LONG);
  const register = f.registerType(to);
  if (register) {
    if (toFloat)
      return query(f, register, `__ww_${fromFloat ? 'ld' : `${sign(from)}128`}_to_${register}`, source);
    const low = fromFloat
      ? query(f, 'i64', `__ww_ld_to_${sign(word(to))}64`, source)
      : loadPointer(f, memoryAt(source));
    return convertArithmetic(f, low, LONG, to);
  }
  if (!f.registerType(from)) {
    if (fromFloat === toFloat) return source;
    return produce(f, to, toFloat ? `__ww_ld_from_${sign(from)}128` : '__ww_ld_to_i128', source);
  }
  if (fromFloat)
    return produce(f, to, `${prefixOf(to)}_from_f64`, convertArithmetic(f, source, from, DOUBLE));
  const low = f.b.keep(convertArithmetic(f, source, from, LONG));
  if (toFloat) return produce(f, to, `__ww_ld_from_${sign(from)}64`, low);
  return fromWords(f, to, [low, isSigned(from) ? f.b.binary('shr', low, i32(63)) : i64(0)]);
}
