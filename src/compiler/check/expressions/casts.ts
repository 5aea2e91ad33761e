import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { isDerivedType } from '../classes/hierarchy';
import { isPolymorphic } from '../classes/virtuals';
import { findConversion } from '../conversions/implicit';
import { directInitialize, initialize } from '../conversions/initialize';
import type { Initial } from '../conversions/initialize';
import { listInitialize } from '../conversions/list';
import { adviceFor } from '../conversions/mismatch';
import { castMemberPointer, findPath, toBase } from '../conversions/standard';
import { INT, isBool, qualified, qualifiersOf, unqualified, VOID, withoutReference } from '../model';
import type { Expression, ReferenceType, Type } from '../model';
import type { Scope } from '../names/scope';
import { errorOnHost, fail, poison, quote } from '../report';
import { deduceClass, templateToDeduce } from '../templates/class-deduction';
import { requireComplete, requireConcrete } from '../types/complete';
import { hasError, sameType, sameUnqualified } from '../types/relations';
import { resolveTypeId } from '../types/resolve';
import { converted, convertScalar, isBitField, make, materialize, rvalue, toVoid } from './build';
import { checkBraced, checkOperand } from './expression';
import { describeOperand, isPoisoned } from './operand';
import type { Operand } from './operand';
import { settle } from './overload-set';

function asReference(value: Expression, { target, rvalue: expiring }: ReferenceType): Expression {
  const category = expiring && target.kind !== 'function' ? 'xvalue' : 'lvalue';
  return value.category === category && sameType(value.type, target)
    ? value
    : converted(value, 'retype', target, category);
}

function dropsQualifiers(from: Type, to: Type): boolean {
  return (qualifiersOf(from) & ~qualifiersOf(to)) !== 0;
}

/** Converts a glvalue or pointer to a related class, in either direction. `lenient` is for C's cast. */
function castInHierarchy(
  scope: Scope,
  value: Expression,
  from: Type,
  to: Type,
  result: Type,
  lenient: boolean,
): Expression | undefined {
  if (from.kind !== 'class' || to.kind !== 'class' || (!lenient && dropsQualifiers(from, to)))
    return undefined;
  if (isDerivedType(from, to)) return toBase(scope, value, result, !lenient);
  if (!isDerivedType(to, from)) return undefined;
  const path = findPath(scope, value.span, to.entity, from.entity, !lenient);
  if (path[0].virtual)
    return fail(
      scope,
      value.span,
      'invalid-cast',
      `${quote(from)} is a virtual base, so only \`dynamic_cast\` can go from it to ${quote(to)}`,
    );
  return make({ kind: 'derived', operand: value, path }, result, value.span, value.category);
}

function staticCast(
  scope: Scope,
  operand: Operand,
  type: Type,
  span: Span,
  lenient: boolean,
): Expression | undefined {
  if (type.kind === 'void') return toVoid(scope, settle(scope, operand));
  if (type.kind === 'class')
    return requireConcrete(scope, span, type) ? directInitialize(scope, type, [operand], span) : poison(span);
  if (type.kind === 'reference') {
    const object =
      'type' in operand && (operand.category === 'lvalue' || type.rvalue)
        ? materialize(scope, operand)
        : undefined;
    const same =
      object &&
      sameUnqualified(object.type, type.target) &&
      (lenient || !dropsQualifiers(object.type, type.target));
    const value = same
      ? object
      : ((object && castInHierarchy(scope, object, object.type, type.target, type.target, lenient)) ??
        findConversion(scope, operand, type, 'explicit')?.apply());
    return value && (isPoisoned(value) ? value : asReference(value, type));
  }
  const to = unqualified(type);
  const value = 'type' in operand ? rvalue(operand) : undefined;
  const from = value?.type;
  const related =
    value && from?.kind === 'pointer' && to.kind === 'pointer'
      ? castInHierarchy(scope, value, from.target, to.target, to, lenient)
      : undefined;
  const implicit =
    related ??
    findConversion(scope, operand.kind === 'string' && value ? value : operand, to, 'explicit')?.apply();
  if (implicit || !value || !from) return implicit;
  const numeric = ({ kind }: Type) => kind === 'integer' || kind === 'float' || kind === 'enum';
  if ((numeric(from) && numeric(to)) || (from.kind === 'nullptr' && isBool(to)))
    return convertScalar(value, to);
  if (
    from.kind === 'pointer' &&
    to.kind === 'pointer' &&
    from.target.kind === 'void' &&
    !dropsQualifiers(from.target, to.target)
  )
    return converted(value, 'retype', to);
  return from.kind === 'member-pointer' && to.kind === 'member-pointer' && isDerivedType(from.owner, to.owner)
    ? castMemberPointer(value, from.owner, to.owner, to)
    : undefined;
}

function reinterpretCast(
  scope: Scope,
  operand: Expression,
  type: Type,
  lenient: boolean,
): Expression | undefined {
  if (type.kind === 'reference') {
    const allowed =
      (operand.category !== 'prvalue' || type.rvalue) &&
      (lenient || !dropsQualifiers(operand.type, type.target));
    return allowed ? asReference(materialize(scope, operand), type) : undefined;
  }
  const value = rvalue(operand);
  const [from, to] = [value.type, unqualified(type)];
  if (from.kind === 'pointer' && to.kind === 'pointer')
    return lenient || !dropsQualifiers(from.target, to.target) ? converted(value, 'retype', to) : undefined;
  if ((from.kind === 'integer' || from.kind === 'enum') && to.kind === 'pointer')
    return converted(value, 'integer-to-pointer', to);
  if ((from.kind === 'pointer' || from.kind === 'nullptr') && to.kind === 'integer') {
    if (to.size < 8)
      errorOnHost(
        scope,
        value.span,
        'pointer-truncated',
        `a pointer has 64 bits, and does not fit in ${quote(to)}`,
        { help: 'Use `size_t` or `uintptr_t`.' },
      );
    return converted(value, 'pointer-to-integer', to);
  }
  if (from.kind === 'member-pointer' && to.kind === 'member-pointer') return converted(value, 'retype', to);
  return sameType(from, to) && from.kind !== 'float' && from.kind !== 'class' ? value : undefined;
}

function isSimilar(a: Type, b: Type): boolean {
  return a.kind === 'pointer' && b.kind === 'pointer' ? isSimilar(a.target, b.target) : sameUnqualified(a, b);
}

function constCast(scope: Scope, operand: Expression, type: Type): Expression | undefined {
  const from = type.kind === 'reference' ? operand.type : rvalue(operand).type;
  return (type.kind === 'reference' || type.kind === 'pointer') && isSimilar(from, withoutReference(type))
    ? reinterpretCast(scope, operand, type, true)
    : undefined;
}

function dynamicCast(scope: Scope, operand: Expression, type: Type, span: Span): Expression | undefined {
  if (type.kind !== 'pointer' && type.kind !== 'reference') return undefined;
  const value = type.kind === 'pointer' ? rvalue(operand) : materialize(scope, operand);
  const from =
    type.kind === 'reference' ? value.type : value.type.kind === 'pointer' ? value.type.target : VOID;
  const to = type.target;
  if (from.kind !== 'class' || (to.kind !== 'class' && to.kind !== 'void') || dropsQualifiers(from, to))
    return undefined;
  if (sameUnqualified(from, to) || isDerivedType(from, to))
    return staticCast(scope, operand, type, span, false);
  if (!requireComplete(scope, span, from) || (to.kind === 'class' && !requireComplete(scope, span, to)))
    return poison(span);
  if (!isPolymorphic(from.entity))
    return fail(
      scope,
      span,
      'invalid-cast',
      `${quote(from)} has no virtual function, so \`dynamic_cast\` cannot tell what it really is`,
      { help: 'Give it a virtual destructor.' },
    );
  return make(
    { kind: 'dynamic-cast', operand: value },
    type.kind === 'pointer' ? unqualified(type) : to,
    span,
    type.kind === 'pointer' ? 'prvalue' : type.rvalue ? 'xvalue' : 'lvalue',
  );
}

function cast(scope: Scope, style: ast.CastStyle, operand: Operand, type: Type, span: Span): Expression {
  if (hasError(type) || isPoisoned(operand)) return poison(span);
  let value =
    style === 'c' || style === 'static_cast'
      ? staticCast(scope, operand, type, span, style === 'c')
      : undefined;
  if (!value && style !== 'static_cast') {
    const settled = settle(scope, operand);
    if (isPoisoned(settled)) return settled;
    value =
      style === 'const_cast'
        ? constCast(scope, settled, type)
        : style === 'dynamic_cast'
          ? dynamicCast(scope, settled, type, span)
          : reinterpretCast(scope, settled, type, style === 'c');
  }
  if (!value) {
    const help =
      style === 'static_cast' && type.kind === 'pointer'
        ? 'To treat the same bytes as another type, use `reinterpret_cast`.'
        : undefined;
    return fail(
      scope,
      span,
      'invalid-cast',
      `${describeOperand(operand)} cannot be cast to ${quote(type)}${style === 'c' ? '' : ` with \`${style}\``}`,
      (type.kind === 'integer' && adviceFor(operand, INT)) || { help },
    );
  }
  // Without a node of its own, the value would still be promoted by its bit-field's width.
  if (value.kind === 'load' && isBitField(value.operand)) value = converted(value, 'arithmetic', value.type);
  if (value.kind === 'integer') return { ...value, literal: false, span };
  return value.kind === 'convert' ? { ...value, explicit: true, span } : value;
}

export function checkCast(scope: Scope, node: ast.Cast): Expression {
  const type = resolveTypeId(scope, node.type);
  return cast(scope, node.style, checkOperand(scope, node.operand), type, node.span);
}

/** `T(a, b)` or `T{a, b}` */
export function constructTemporary(scope: Scope, written: Type, initial: Initial): Expression {
  const { operands, span, style } = initial;
  const template = templateToDeduce(written);
  const type = template ? deduceClass(scope, written, template, operands, span) : written;
  if (style === 'parentheses' && operands.length === 1 && operands[0].kind !== 'braced')
    return cast(scope, 'c', operands[0], type, span);
  if (type.kind === 'void') return toVoid(scope, make({ kind: 'integer', value: 0n }, INT, span));
  if (type.kind !== 'array' && type.kind !== 'reference' && !requireConcrete(scope, span, type))
    return poison(span);
  const value = initialize(scope, type, initial, { action: 'initialize' });
  return value.category === 'prvalue' ? { ...value, span } : value;
}

/** `(T){a, b}`, which in C++ is a temporary. */
export function checkCompoundLiteral(scope: Scope, node: ast.CompoundLiteral): Expression {
  const type = resolveTypeId(scope, node.type);
  const value = listInitialize(scope, type, checkBraced(scope, node.list), true, { action: 'initialize' });
  return isPoisoned(value) || value.type.kind !== 'array'
    ? value
    : { ...value, type: qualified(value.type, qualifiersOf(type)) };
}
