import {
  CHAR32,
  DOUBLE,
  INT,
  INT128,
  integerOf,
  LONG,
  pointerTo,
  unqualified,
  UNSIGNED,
  UNSIGNED_INT128,
  UNSIGNED_LONG,
  UNSIGNED_LONG_LONG,
} from '../model';
import type {
  DependentType,
  EnumType,
  FunctionType,
  IntegerType,
  Pattern,
  TemplateArgument,
  Type,
} from '../model';

export function dependent(pattern: Pattern): DependentType {
  return { kind: 'dependent', cv: 0, pattern };
}

export const OPAQUE = dependent({ form: 'opaque' });
export const AUTO = dependent({ form: 'parameter', parameter: { name: 'auto', index: 0, pack: false } });
export const DECLTYPE_AUTO = dependent({
  form: 'parameter',
  parameter: { name: 'decltype(auto)', index: 0, pack: false },
});

export function functionType(result: Type, parameters: readonly Type[], thisCv = 0): FunctionType {
  return { kind: 'function', cv: 0, result, parameters, variadic: false, thisCv };
}

/** Equal for equal types and template arguments. Template parameters count by position. */
export function keyOfType(type: TemplateArgument): string {
  switch (type.kind) {
    case 'integer':
    case 'float':
      return type.cv + type.name;
    case 'class':
    case 'enum':
      return `${type.cv}#${type.entity.id}`;
    case 'pointer':
      return `${type.cv}*${keyOfType(type.target)}`;
    case 'reference':
      return (type.rvalue ? '&&' : '&') + keyOfType(type.target);
    case 'array':
      return `[${type.length ?? ''}]${keyOfType(type.element)}`;
    case 'function':
      return `(${keyOfParameters(type)})${keyOfType(type.result)}`;
    case 'member-pointer':
      return `${type.cv}{${keyOfType(type.owner)}}${keyOfType(type.target)}`;
    case 'dependent':
      return type.cv + keyOfPattern(type.pattern);
    case 'value':
      return `=${type.value}`;
    case 'address':
      return `@${type.entity.id}`;
    case 'template':
      return `^${type.template.id}`;
    case 'pack':
      return `<${keyOfList(type.items)}>`;
    default:
      return type.cv + type.kind;
  }
}

export function keyOfList(types: readonly TemplateArgument[]): string {
  return types.map(keyOfType).join();
}

const parameterKeys = new WeakMap<FunctionType, string>();

/** What tells overloads apart. */
export function keyOfParameters(type: FunctionType): string {
  let key = parameterKeys.get(type);
  if (key === undefined) {
    key = `${keyOfList(type.parameters)}${type.variadic ? '...' : ''};${type.thisCv}${type.thisRef ?? ''}`;
    parameterKeys.set(type, key);
  }
  return key;
}

function keyOfPattern(pattern: Pattern): string {
  switch (pattern.form) {
    case 'parameter':
      return `$${pattern.parameter.index}`;
    case 'instance':
      return `^${'id' in pattern.head ? pattern.head.id : keyOfType(pattern.head)}<${keyOfList(pattern.args)}>`;
    case 'array':
      return `[${keyOfType(pattern.length)}]${keyOfType(pattern.element)}`;
    case 'expansion':
      return `${keyOfType(pattern.of)}...`;
    case 'opaque':
      return '?';
  }
}

export function sameType(a: Type, b: Type): boolean {
  return (
    a === b ||
    (a.kind === 'array'
      ? b.kind === 'array' && a.length === b.length && sameType(a.element, b.element)
      : a.cv === b.cv && sameUnqualified(a, b))
  );
}

export function sameUnqualified(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if ('name' in a) return 'name' in b && a.name === b.name;
  if ('entity' in a) return 'entity' in b && a.entity === b.entity;
  if (a.kind === 'pointer' && b.kind === 'pointer') return sameType(a.target, b.target);
  return keyOfType(unqualified(a)) === keyOfType(unqualified(b));
}

function contains(type: TemplateArgument, kind: 'dependent' | 'error'): boolean {
  switch (type.kind) {
    case 'pointer':
    case 'reference':
      return contains(type.target, kind);
    case 'member-pointer':
      return contains(type.owner, kind) || contains(type.target, kind);
    case 'array':
      return contains(type.element, kind);
    case 'function':
      return contains(type.result, kind) || someContain(type.parameters, kind);
    case 'pack':
      return someContain(type.items, kind);
    default:
      return type.kind === kind;
  }
}

function someContain(types: readonly TemplateArgument[], kind: 'dependent' | 'error'): boolean {
  return types.some((each) => contains(each, kind));
}

export const isDependent = (type: TemplateArgument): boolean => contains(type, 'dependent');
export const hasError = (type: TemplateArgument): boolean => contains(type, 'error');

export function isIntegral(type: Type): boolean {
  return type.kind === 'integer' || (type.kind === 'enum' && !type.entity.scoped);
}

export function isArithmetic(type: Type): boolean {
  return type.kind === 'float' || isIntegral(type);
}

export function isVariableLength(type: Type): boolean {
  return type.kind === 'array' && (type.runtimeLength !== undefined || isVariableLength(type.element));
}

/** The type that a value has when passed by value. */
export function decayed(type: Type): Type {
  if (type.kind === 'array') return pointerTo(type.element);
  if (type.kind === 'dependent' && type.pattern.form === 'array') return pointerTo(type.pattern.element);
  return type.kind === 'function' ? pointerTo(type) : unqualified(type);
}

export function fits(value: bigint, type: IntegerType): boolean {
  if (type.name === 'bool') return value === 0n || value === 1n;
  return (type.signed ? BigInt.asIntN(type.size * 8, value) : BigInt.asUintN(type.size * 8, value)) === value;
}

function promotedEnum({ entity }: EnumType): Type {
  if (entity.fixed) return promoted(entity.underlying);
  return (
    [INT, UNSIGNED, LONG].find((type) => entity.enumerators.every(({ value }) => fits(value, type))) ??
    UNSIGNED_LONG
  );
}

/** The integer promotions. */
export function promoted(type: Type): Type {
  if (type.kind === 'enum' && !type.entity.scoped) return promotedEnum(type);
  if (type.kind !== 'integer') return unqualified(type);
  if (type.name === CHAR32.name) return UNSIGNED;
  return type.size < 4 || type.name === 'wchar_t' ? INT : unqualified(type);
}

/** As an argument for `...`. */
export function promotedArgument(type: Type): Type {
  return type.kind === 'float' && type.size === 4
    ? DOUBLE
    : promoted(integerOf(type) && type.kind === 'enum' && type.entity.scoped ? type.entity.underlying : type);
}

function rank({ name, size }: IntegerType): number {
  return size + (name.endsWith('long long') ? 1 : 0);
}

/** The usual arithmetic conversions, for types already promoted. */
export function commonArithmetic(a: Type, b: Type): Type {
  if (a.kind === 'float') return b.kind === 'float' && b.size > a.size ? b : a;
  if (a.kind !== 'integer' || b.kind !== 'integer') return b;
  const [high, low] = rank(a) > rank(b) || (rank(a) === rank(b) && !a.signed) ? [a, b] : [b, a];
  if (!high.signed || low.signed || high.size > low.size) return high;
  return high.name === INT128.name ? UNSIGNED_INT128 : UNSIGNED_LONG_LONG;
}
