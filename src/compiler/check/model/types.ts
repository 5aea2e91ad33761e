import type { ClassEntity, ClassLayout } from './entity';
import { CONST } from './type';
import type {
  ClassType,
  FloatName,
  FloatType,
  IntegerName,
  IntegerType,
  PointerType,
  Qualifiers,
  Type,
} from './type';

const integer = (name: IntegerName, size: number, signed: boolean): IntegerType => ({
  kind: 'integer',
  cv: 0,
  name,
  size,
  signed,
});
const float = (name: FloatName, size: number): FloatType => ({ kind: 'float', cv: 0, name, size });

export const VOID: Type = { kind: 'void', cv: 0 };
export const NULLPTR: Type = { kind: 'nullptr', cv: 0 };
export const ERROR: Type = { kind: 'error', cv: 0 };
export const BOOL = integer('bool', 1, false);
export const CHAR = integer('char', 1, true);
export const SIGNED_CHAR = integer('signed char', 1, true);
export const UNSIGNED_CHAR = integer('unsigned char', 1, false);
export const WCHAR = integer('wchar_t', 4, true);
export const CHAR16 = integer('char16_t', 2, false);
export const CHAR32 = integer('char32_t', 4, false);
export const SHORT = integer('short', 2, true);
export const UNSIGNED_SHORT = integer('unsigned short', 2, false);
export const INT = integer('int', 4, true);
export const UNSIGNED = integer('unsigned int', 4, false);
export const LONG = integer('long', 8, true);
export const UNSIGNED_LONG = integer('unsigned long', 8, false);
export const LONG_LONG = integer('long long', 8, true);
export const UNSIGNED_LONG_LONG = integer('unsigned long long', 8, false);
export const INT128 = integer('__int128', 16, true);
export const UNSIGNED_INT128 = integer('unsigned __int128', 16, false);
export const FLOAT = float('float', 4);
export const DOUBLE = float('double', 8);
export const LONG_DOUBLE = float('long double', 16);

export function pointerTo(target: Type): PointerType {
  return { kind: 'pointer', cv: 0, target };
}

/** Collapses a reference to a reference. */
export function referenceTo(target: Type, rvalue = false): Type {
  if (target.kind === 'error') return target;
  if (target.kind === 'reference') return rvalue || !target.rvalue ? target : referenceTo(target.target);
  return { kind: 'reference', cv: 0, target, rvalue };
}

export function classType(entity: ClassEntity, cv: Qualifiers = 0): ClassType {
  return { kind: 'class', cv, entity };
}

export function qualifiersOf(type: Type): Qualifiers {
  return type.kind === 'array' ? qualifiersOf(type.element) : type.cv;
}

export function withQualifiers(type: Type, cv: Qualifiers): Type {
  if (qualifiersOf(type) === cv || type.kind === 'reference' || type.kind === 'function') return type;
  // The common kinds are spelt out because a spread is slow and gives each copy a hidden class of its own.
  switch (type.kind) {
    case 'integer':
      return { kind: 'integer', cv, name: type.name, size: type.size, signed: type.signed };
    case 'class':
      return classType(type.entity, cv);
    case 'pointer':
      return { kind: 'pointer', cv, target: type.target };
    case 'dependent':
      return { kind: 'dependent', cv, pattern: type.pattern };
    case 'array':
      return { ...type, element: withQualifiers(type.element, cv) };
    default:
      return { ...type, cv };
  }
}

export function qualified(type: Type, cv: Qualifiers): Type {
  return cv === 0 ? type : withQualifiers(type, qualifiersOf(type) | cv);
}

export const unqualified = (type: Type): Type => withQualifiers(type, 0);
export const withoutReference = (type: Type): Type => (type.kind === 'reference' ? type.target : type);
export const isConst = (type: Type): boolean => (qualifiersOf(type) & CONST) !== 0;
export const isBool = (type: Type): boolean => type.kind === 'integer' && type.name === 'bool';

export function isScalar(type: Type): boolean {
  const { kind } = type;
  return (
    kind === 'integer' ||
    kind === 'float' ||
    kind === 'enum' ||
    kind === 'pointer' ||
    kind === 'nullptr' ||
    kind === 'member-pointer'
  );
}

/** The element type under every dimension of an array, or else the type itself. */
export function innermostElement(type: Type): Type {
  return type.kind === 'array' ? innermostElement(type.element) : type;
}

/** The integer type that represents an integer or an enumeration. */
export function integerOf(type: Type): IntegerType | undefined {
  if (type.kind === 'enum') return type.entity.underlying;
  return type.kind === 'integer' ? type : undefined;
}

export function wrapInteger(value: bigint, type: IntegerType): bigint {
  if (type.name === 'bool') return value === 0n ? 0n : 1n;
  return type.signed ? BigInt.asIntN(type.size * 8, value) : BigInt.asUintN(type.size * 8, value);
}

const INCOMPLETE: ClassLayout = {
  size: 0,
  align: 1,
  baseSize: 0,
  baseAlign: 1,
  dynamic: false,
  empty: true,
  virtualBases: [],
};

export function layoutOf(entity: ClassEntity): ClassLayout {
  return entity.layout ?? INCOMPLETE;
}

/** In bytes, on x86-64. A reference counts as its pointer, and a type with no fixed size as 0. */
export function sizeOf(type: Type): number {
  switch (type.kind) {
    case 'integer':
    case 'float':
      return type.size;
    case 'enum':
      return type.entity.underlying.size;
    case 'pointer':
    case 'reference':
    case 'nullptr':
      return 8;
    case 'member-pointer':
      return type.target.kind === 'function' ? 16 : 8;
    case 'array':
      return (type.length ?? 0) * sizeOf(type.element);
    case 'class':
      return layoutOf(type.entity).size;
    default:
      return 0;
  }
}

export function alignOf(type: Type): number {
  if (type.kind === 'array') return alignOf(type.element);
  if (type.kind === 'class') return layoutOf(type.entity).align;
  return type.kind === 'member-pointer' ? 8 : Math.max(1, sizeOf(type));
}
