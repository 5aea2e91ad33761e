import type { BinaryOperator, Comparison, Operand } from '../../ir/instruction';
import type { ArithmeticOperator, ComparisonOperator, ExpressionOf, Type } from '../check/model';
import { INT } from '../check/model';
import { isSigned } from './abi';
import type { Lowering } from './context';
import { convertArithmetic } from './conversions';
import { sameMemberFunction } from './member-pointers';
import { i32, i64 } from './operands';
import { value } from './values';
import { wideArithmetic, wideCompare, wideNegate } from './wide';

const OPERATORS: Record<ArithmeticOperator, [signed: BinaryOperator, unsigned?: BinaryOperator]> = {
  '+': ['add'],
  '-': ['sub'],
  '*': ['mul'],
  '/': ['div', 'divU'],
  '%': ['rem', 'remU'],
  '&': ['and'],
  '|': ['or'],
  '^': ['xor'],
  '<<': ['shl'],
  '>>': ['shr', 'shrU'],
};

const COMPARISONS: Record<ComparisonOperator, [signed: Comparison, unsigned?: Comparison]> = {
  '==': ['eq'],
  '!=': ['ne'],
  '<': ['lt', 'ltU'],
  '<=': ['le', 'leU'],
  '>': ['gt', 'gtU'],
  '>=': ['ge', 'geU'],
};

function pick<T>([signed, unsigned = signed]: [T, T?], type: Type): T {
  return type.kind === 'float' || isSigned(type) ? signed : unsigned;
}

export function arithmetic(f: Lowering, it: ExpressionOf<'binary'>, left: Operand, right: Operand): Operand {
  const b = f.at(it.span);
  const operator = pick(OPERATORS[it.operator], it.type);
  const shifts = it.operator === '<<' || it.operator === '>>';
  const second = shifts ? convertArithmetic(f, right, it.right.type, INT) : right;
  if (!f.registerType(it.type)) return wideArithmetic(f, operator, it.type, left, second);
  return b.binary(operator, left, second);
}

export function compare(f: Lowering, it: ExpressionOf<'compare'>, left: Operand, right: Operand): Operand {
  const b = f.at(it.span);
  const { type } = it.left;
  if (f.registerType(type)) return b.compare(pick(COMPARISONS[it.operator], type), left, right);
  if (type.kind !== 'member-pointer') return wideCompare(f, COMPARISONS[it.operator][0], type, left, right);
  return b.compare(it.operator === '==' ? 'ne' : 'eq', sameMemberFunction(f, left, right), i32(0));
}

export function negate(f: Lowering, it: ExpressionOf<'unary'>): Operand {
  const operand = value(f, it.operand);
  const b = f.at(it.span);
  if (it.operator === '!') return b.compare('eq', operand, i32(0));
  if (!f.registerType(it.type)) return wideNegate(f, it.operator, it.type, operand);
  return b.unary(it.operator === '-' ? 'neg' : 'not', operand);
}

export function difference(
  f: Lowering,
  it: ExpressionOf<'difference'>,
  left: Operand,
  right: Operand,
): Operand {
  const b = f.at(it.span);
  const bytes = b.binary('sub', left, right);
  if (it.scale <= 1) return bytes;
  const shift = Math.log2(it.scale);
  return Number.isInteger(shift) ? b.binary('shr', bytes, i32(shift)) : b.binary('div', bytes, i64(it.scale));
}
