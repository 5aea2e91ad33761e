import type { Operand } from '../../ir/instruction';
import { isBool, sizeOf, UNSIGNED_LONG } from '../check/model';
import type { ExpressionOf, Type } from '../check/model';
import { isSigned } from './abi';
import { loadPointer } from './access';
import { memoryAt, type Lowering } from './context';
import { constantOf, NULL } from './operands';
import { discard, value } from './values';
import { convertWide, wideIsTrue } from './wide';

export function convert(f: Lowering, { conversion, operand, type, span }: ExpressionOf<'convert'>): Operand {
  if (conversion === 'discard') {
    discard(f, operand);
    return NULL;
  }
  const source = value(f, operand);
  f.at(span);
  switch (conversion) {
    case 'retype':
      return source;
    case 'to-bool':
      return toBool(f, source, operand.type);
    case 'arithmetic':
      return convertArithmetic(f, source, operand.type, type);
    case 'pointer-to-integer':
      return convertArithmetic(f, source, UNSIGNED_LONG, type);
    case 'integer-to-pointer':
      return convertArithmetic(f, source, operand.type, UNSIGNED_LONG);
  }
}

function toBool(f: Lowering, source: Operand, type: Type): Operand {
  if (isBool(type)) return source;
  const register = f.registerType(type);
  if (register) return f.b.compare('ne', source, constantOf(register, 0));
  if (type.kind !== 'member-pointer') return wideIsTrue(f, type, source);
  return f.b.compare('ne', loadPointer(f, memoryAt(source)), NULL);
}

export function convertArithmetic(f: Lowering, source: Operand, from: Type, to: Type): Operand {
  const { b } = f;
  const register = f.registerType(to);
  if (!register || !f.registerType(from)) return convertWide(f, source, from, to);
  const size = sizeOf(to);
  // x86-64 takes a float to a narrow type through `int`, and the GPU through a word of that type's sign.
  const throughInt = f.side === 'host' && size < 4;
  const signed = from.kind === 'float' ? to.kind === 'float' || isSigned(to) || throughInt : isSigned(from);
  const converted = b.convert(register, signed ? 'signed' : 'unsigned', source);
  if (size >= 4 || fitsIn(from, to)) return converted;
  if (size === 1) return b.unary(isSigned(to) ? 'wrapI8' : 'wrapU8', converted);
  return b.unary(isSigned(to) ? 'wrapI16' : 'wrapU16', converted);
}

function fitsIn(from: Type, to: Type): boolean {
  if (from.kind === 'float') return false;
  if (isBool(from)) return true;
  return isSigned(from) === isSigned(to)
    ? sizeOf(from) <= sizeOf(to)
    : isSigned(to) && sizeOf(from) < sizeOf(to);
}
