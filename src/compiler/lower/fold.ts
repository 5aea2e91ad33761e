import type {
  BinaryOperator,
  Comparison,
  Constant,
  Conversion,
  Operand,
  UnaryOperator,
  ValueType,
} from '../../ir/instruction';
import { integerToFloat32 } from '../check/constant/arithmetic';
import { constantOf, floatOf, i32, integerOf, isFloatType, typeOfConstant } from './operands';

// Folding of IR operations on constants. Whatever differs between host and device (division by zero, an
// oversized shift, a float out of range, the bits of a NaN) is left for the machine.

function widthOf(constant: Constant): number {
  return constant.kind === 'i32' ? 32 : 64;
}

export function foldUnary(operator: UnaryOperator, value: Operand): Constant | undefined {
  if (typeof value === 'number') return undefined;
  const type = typeOfConstant(value);
  const float = floatOf(value);
  if (float !== undefined) {
    return operator === 'neg' && !Number.isNaN(float) ? constantOf(type, -float) : undefined;
  }
  const integer = integerOf(value);
  if (integer === undefined) return undefined;
  switch (operator) {
    case 'neg':
      return constantOf(type, -integer);
    case 'not':
      return constantOf(type, ~integer);
    case 'wrapI8':
      return constantOf(type, BigInt.asIntN(8, integer));
    case 'wrapU8':
      return constantOf(type, BigInt.asUintN(8, integer));
    case 'wrapI16':
      return constantOf(type, BigInt.asIntN(16, integer));
    case 'wrapU16':
      return constantOf(type, BigInt.asUintN(16, integer));
    default:
      return undefined;
  }
}

export function foldBinary(operator: BinaryOperator, left: Operand, right: Operand): Constant | undefined {
  if (typeof left === 'number' || typeof right === 'number') return undefined;
  const type = typeOfConstant(left);
  const result = isFloatType(type)
    ? foldFloats(operator, floatOf(left) ?? NaN, floatOf(right) ?? NaN)
    : foldIntegers(operator, integerOf(left), integerOf(right), widthOf(left));
  return result === undefined || Number.isNaN(result) ? undefined : constantOf(type, result);
}

function foldFloats(operator: BinaryOperator, left: number, right: number): number | undefined {
  switch (operator) {
    case 'add':
      return left + right;
    case 'sub':
      return left - right;
    case 'mul':
      return left * right;
    case 'div':
      return left / right;
    default:
      return undefined;
  }
}

function foldIntegers(
  operator: BinaryOperator,
  left: bigint | undefined,
  right: bigint | undefined,
  width: number,
): bigint | undefined {
  if (left === undefined || right === undefined) return undefined;
  const unsigned = (value: bigint) => BigInt.asUintN(width, value);
  const divides = right !== 0n && right !== -1n;
  const shifts = right >= 0n && right < width;
  switch (operator) {
    case 'add':
      return left + right;
    case 'sub':
      return left - right;
    case 'mul':
      return left * right;
    case 'and':
      return left & right;
    case 'or':
      return left | right;
    case 'xor':
      return left ^ right;
    case 'div':
      return divides ? left / right : undefined;
    case 'rem':
      return divides ? left % right : undefined;
    case 'divU':
      return divides ? unsigned(left) / unsigned(right) : undefined;
    case 'remU':
      return divides ? unsigned(left) % unsigned(right) : undefined;
    case 'shl':
      return shifts ? left << right : undefined;
    case 'shr':
      return shifts ? left >> right : undefined;
    case 'shrU':
      return shifts ? unsigned(left) >> right : undefined;
    default:
      return undefined;
  }
}

export function foldCompare(operator: Comparison, left: Operand, right: Operand): Constant | undefined {
  const read = (operand: Operand) => {
    const integer = integerOf(operand);
    if (integer === undefined) return floatOf(operand);
    return operator.endsWith('U') ? BigInt.asUintN(64, integer) : integer;
  };
  const [a, b] = [read(left), read(right)];
  if (a === undefined || b === undefined) return undefined;
  switch (operator) {
    case 'eq':
      return i32(Number(a === b));
    case 'ne':
      return i32(Number(a !== b));
    case 'lt':
    case 'ltU':
      return i32(Number(a < b));
    case 'le':
    case 'leU':
      return i32(Number(a <= b));
    case 'gt':
    case 'gtU':
      return i32(Number(a > b));
    case 'ge':
    case 'geU':
      return i32(Number(a >= b));
  }
}

export function foldConvert(to: ValueType, mode: Conversion, value: Operand): Constant | undefined {
  if (typeof value === 'number' || mode === 'bits') return undefined;
  const integer = integerOf(value);
  if (integer !== undefined) {
    const source = mode === 'unsigned' ? BigInt.asUintN(widthOf(value), integer) : integer;
    return constantOf(to, to === 'f32' ? integerToFloat32(source) : source);
  }
  const float = floatOf(value);
  if (float === undefined) return undefined;
  if (isFloatType(to)) return constantOf(to, float);
  if (!Number.isFinite(float)) return undefined;
  const whole = BigInt(Math.trunc(float));
  const wrap = mode === 'unsigned' ? BigInt.asUintN : BigInt.asIntN;
  return wrap(to === 'i32' ? 32 : 64, whole) === whole ? constantOf(to, whole) : undefined;
}
