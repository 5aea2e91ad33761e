import { wrapInteger } from '../model';
import type { ArithmeticOperator, ComparisonOperator, IntegerType } from '../model';
import { Refusal } from './memory';

/** Rounds once. Going through a double would round twice, which is wrong for some 64-bit values. */
export function integerToFloat32(value: bigint): number {
  const magnitude = value < 0n ? -value : value;
  const excess = BigInt(Math.max(magnitude.toString(2).length - 53, 0));
  const kept = magnitude >> excess;
  const sticky = kept << excess === magnitude ? 0n : 1n;
  return Math.fround(Number((kept | sticky) << excess)) * (value < 0n ? -1 : 1);
}

export function floatToInteger(value: number, type: IntegerType): bigint {
  const whole = Number.isFinite(value) ? BigInt(Math.trunc(value)) : undefined;
  if (whole === undefined || wrapInteger(whole, type) !== whole) {
    throw new Refusal(`${value} does not fit in the integer type`);
  }
  return whole;
}

/** Signed overflow wraps: nvcc only warns about it. */
export function integerArithmetic(
  operator: ArithmeticOperator,
  left: bigint,
  right: bigint,
  type: IntegerType,
): bigint {
  if ((operator === '/' || operator === '%') && right === 0n) throw new Refusal('it divides by zero');
  if ((operator === '<<' || operator === '>>') && (right < 0n || right >= type.size * 8)) {
    throw new Refusal(`it shifts a ${type.size * 8}-bit value by ${right}`);
  }
  return wrapInteger(exactArithmetic(operator, left, right), type);
}

function exactArithmetic(operator: ArithmeticOperator, left: bigint, right: bigint): bigint {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return left / right;
    case '%':
      return left % right;
    case '&':
      return left & right;
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case '<<':
      return left << right;
    case '>>':
      return left >> right;
  }
}

/** In double precision. Rounding the result to `float` is then exact for these four operators. */
export function floatArithmetic(operator: ArithmeticOperator, left: number, right: number): number {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    default:
      return left / right;
  }
}

export function compareNumbers(
  operator: ComparisonOperator,
  left: bigint | number,
  right: bigint | number,
): boolean {
  switch (operator) {
    case '==':
      return left === right;
    case '!=':
      return left !== right;
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
  }
}
