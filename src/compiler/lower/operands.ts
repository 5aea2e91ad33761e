import type { Constant, Operand, ValueType } from '../../ir/instruction';

export function i32(value: number): Constant {
  return { kind: 'i32', value: value | 0 };
}

export function i64(value: number | bigint): Constant {
  return { kind: 'i64', value: BigInt.asIntN(64, BigInt(value)) };
}

export const NULL = i64(0);

/** `value`, wrapped or rounded to `type`. */
export function constantOf(type: ValueType, value: number | bigint): Constant {
  switch (type) {
    case 'i32':
      return i32(Number(BigInt.asIntN(32, BigInt(value))));
    case 'i64':
      return i64(value);
    case 'f32':
      return { kind: type, value: Math.fround(Number(value)) };
    case 'f64':
      return { kind: type, value: Number(value) };
  }
}

export function typeOfConstant(constant: Constant): ValueType {
  return constant.kind === 'global' || constant.kind === 'function' ? 'i64' : constant.kind;
}

/** The signed value of an integer constant. */
export function integerOf(operand: Operand): bigint | undefined {
  if (typeof operand === 'number') return undefined;
  return operand.kind === 'i32' || operand.kind === 'i64' ? BigInt(operand.value) : undefined;
}

export function floatOf(operand: Operand): number | undefined {
  if (typeof operand === 'number') return undefined;
  return operand.kind === 'f32' || operand.kind === 'f64' ? operand.value : undefined;
}

export function isFloatType(type: ValueType): boolean {
  return type === 'f32' || type === 'f64';
}
