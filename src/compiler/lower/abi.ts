import type { MemoryType, ValueType } from '../../ir/instruction';
import type { Side } from '../../ir/module';
import { roundUp } from '../../ir/round-up';
import { alignOf, integerOf, sizeOf } from '../check/model';
import type { CheckedProgram, Type } from '../check/model';

/** One pass of the checker, being lowered for one side. */
export interface Unit {
  readonly program: CheckedProgram;
  readonly side: Side;
}

export const POINTER_BYTES = 8;

/** The register that holds a value of `type`, or `undefined` if it lives in memory or is `void`. */
export function registerType(type: Type, side: Side): ValueType | undefined {
  switch (type.kind) {
    case 'float':
      if (type.size === 4) return 'f32';
      return type.size === 8 || side === 'device' ? 'f64' : undefined;
    case 'integer':
    case 'enum':
    case 'pointer':
    case 'reference':
    case 'nullptr':
    case 'member-pointer': {
      const size = sizeOf(type);
      if (size > 8) return undefined;
      return size === 8 ? 'i64' : 'i32';
    }
    default:
      return undefined;
  }
}

/** Whether it is passed and returned through a pointer. */
export function livesInMemory(type: Type, side: Side): boolean {
  return type.kind !== 'void' && registerType(type, side) === undefined;
}

export function memoryType(type: Type, register: ValueType): MemoryType {
  const size = sizeOf(type);
  if (size === 1) return isSigned(type) ? 'i8' : 'u8';
  if (size === 2) return isSigned(type) ? 'i16' : 'u16';
  return register;
}

export function isSigned(type: Type): boolean {
  return integerOf(type)?.signed ?? false;
}

/** Whether a glvalue of one type can be used as the other without going through memory. */
export function sameScalar(a: Type, b: Type): boolean {
  return a.kind === b.kind && a.kind !== 'class' && sizeOf(a) === sizeOf(b) && isSigned(a) === isSigned(b);
}

/** Where a kernel's arguments lie in its launch packet. */
export function packetLayout(parameters: readonly Type[]): {
  offsets: number[];
  size: number;
  align: number;
} {
  let size = 0;
  const offsets = parameters.map((type) => {
    const offset = roundUp(size, alignOf(type));
    size = offset + sizeOf(type);
    return offset;
  });
  return { offsets, size, align: Math.max(POINTER_BYTES, ...parameters.map(alignOf)) };
}

/** The bytes that an argument for `...` occupies. */
export function variadicBytes(type: Type, side: Side): number {
  return livesInMemory(type, side) ? roundUp(sizeOf(type), POINTER_BYTES) : POINTER_BYTES;
}
