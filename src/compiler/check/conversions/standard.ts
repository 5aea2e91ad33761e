import type { Span } from '../../../ir/span';
import { isRouteOpen } from '../classes/access';
import { isDerivedType, isUnambiguous, offsetOfBase, pathAlong, routesTo } from '../classes/hierarchy';
import { convertScalar, make, promotedValueType, retype, rvalue } from '../expressions/build';
import { CONST, isBool, qualifiersOf, unqualified } from '../model';
import type { BaseClass, ClassEntity, Expression, PointerType, Type } from '../model';
import { inLibrary } from '../names/scope';
import type { Scope } from '../names/scope';
import { error, warn } from '../report';
import { decayed, isArithmetic, sameType, sameUnqualified } from '../types/relations';
import { CONVERSION, EXACT, PROMOTION } from './sequence';
import type { Sequence } from './sequence';

const TO_VOID = 1000;
const TO_BOOL = 2000;

export function isNullPointer(value: Expression): boolean {
  return (
    value.type.kind === 'nullptr' ||
    (value.kind === 'integer' && value.literal === true && value.value === 0n)
  );
}

/** Whether `from` becomes `to` by safely adding qualifiers, as the targets of two pointers. */
export function gainsQualifiers(from: Type, to: Type, constSoFar = true): boolean {
  const [had, has] = [qualifiersOf(from), qualifiersOf(to)];
  if ((had & ~has) !== 0 || (had !== has && !constSoFar)) return false;
  if (from.kind === 'pointer' && to.kind === 'pointer')
    return gainsQualifiers(from.target, to.target, constSoFar && (has & CONST) !== 0);
  return sameUnqualified(from, to);
}

export function distanceToBase(derived: Type, base: Type): number {
  return derived.kind === 'class' && base.kind === 'class' && derived.entity !== base.entity
    ? (routesTo(derived.entity, base.entity).at(0)?.length ?? 0)
    : 0;
}

/** The path from a class to its base, reporting one that is ambiguous or, if `checked`, not accessible. */
export function findPath(
  scope: Scope,
  span: Span,
  derived: ClassEntity,
  base: ClassEntity,
  checked: boolean,
): BaseClass[] {
  const routes = routesTo(derived, base);
  if (!isUnambiguous(derived, routes)) {
    error(scope, span, 'ambiguous-base', `a \`${derived.name}\` contains more than one \`${base.name}\``, {
      help: `Inherit from \`${base.name}\` virtually, or say which one is meant.`,
    });
  } else if (checked && !routes.some((route) => isRouteOpen(scope, span, derived, route))) {
    error(
      scope,
      span,
      'inaccessible',
      `\`${derived.name}\` does not inherit from \`${base.name}\` publicly, so it cannot be used as one here`,
      { help: `Write \`: public ${base.name}\`.` },
    );
  }
  return pathAlong(derived, routes.at(0) ?? []);
}

/** Converts a glvalue or pointer to `type`, whose class is the same or a base. */
export function toBase(scope: Scope, operand: Expression, type: Type, checked = true): Expression {
  const [from, to] =
    operand.type.kind === 'pointer' && type.kind === 'pointer'
      ? [operand.type.target, type.target]
      : [operand.type, type];
  if (from.kind !== 'class' || to.kind !== 'class' || from.entity === to.entity) return retype(operand, type);
  return make(
    { kind: 'base', operand, path: findPath(scope, operand.span, from.entity, to.entity, checked) },
    type,
    operand.span,
    operand.category,
  );
}

function pointerConversion(
  scope: Scope,
  value: Expression,
  from: PointerType,
  to: PointerType,
): Sequence | undefined {
  const [had, has] = [qualifiersOf(from.target), qualifiersOf(to.target)];
  const apply = () => toBase(scope, rvalue(value), to);
  if (gainsQualifiers(from.target, to.target)) return { rank: EXACT, added: has & ~had || CONST, apply };
  if (value.kind === 'string' && sameUnqualified(from.target, to.target) && !scope.checker.trap) {
    return {
      rank: CONVERSION,
      distance: TO_VOID - 1,
      apply: () => {
        warn(
          scope,
          value.span,
          'string-literal-to-mutable',
          'a string literal is read-only, so it should not be given to a `char *`',
          { help: 'Use `const char *`.' },
        );
        return apply();
      },
    };
  }
  if (scope.unit.isC && !inLibrary(scope, value.span))
    return { rank: CONVERSION, distance: TO_VOID, apply: () => retype(rvalue(value), to) };
  if ((had & ~has) !== 0) return undefined;
  if (to.target.kind === 'void' && from.target.kind !== 'function')
    return { rank: CONVERSION, distance: TO_VOID, added: has & ~had, apply };
  return isDerivedType(from.target, to.target)
    ? { rank: CONVERSION, distance: distanceToBase(from.target, to.target), added: has & ~had, apply }
    : undefined;
}

function isPromotion(value: Expression, from: Type, to: Type): boolean {
  if (from.kind === 'float') return from.size === 4 && to.kind === 'float' && to.size === 8;
  return (
    sameType(promotedValueType(value), to) ||
    (from.kind === 'enum' && from.entity.fixed && sameType(from.entity.underlying, to))
  );
}

function nullOf(value: Expression, type: Type): Expression {
  const zero = make({ kind: 'zero' }, type, value.span);
  return value.kind === 'call' ? make({ kind: 'comma', left: value, right: zero }, type, value.span) : zero;
}

/** The built-in conversions between types that are not classes. */
export function standardConversion(scope: Scope, value: Expression, target: Type): Sequence | undefined {
  const from = decayed(value.type);
  const to = unqualified(target);
  if (sameType(from, to)) return { rank: EXACT, apply: () => rvalue(value) };
  const apply = () => convertScalar(value, to);
  switch (to.kind) {
    case 'integer':
    case 'float':
      if (isArithmetic(from)) {
        const indirect = from.kind === 'enum' && from.entity.fixed && !sameType(from.entity.underlying, to);
        return {
          rank: isPromotion(value, from, to) ? PROMOTION : CONVERSION,
          distance: indirect && isPromotion(value, from, to) ? 1 : 0,
          apply,
        };
      }
      return isBool(to) && (from.kind === 'pointer' || from.kind === 'member-pointer')
        ? { rank: CONVERSION, distance: TO_BOOL, apply }
        : undefined;
    case 'pointer':
    case 'nullptr':
    case 'member-pointer':
      if (isNullPointer(value)) return { rank: CONVERSION, apply: () => nullOf(value, to) };
      if (from.kind === 'pointer' && to.kind === 'pointer') return pointerConversion(scope, value, from, to);
      if (
        from.kind !== 'member-pointer' ||
        to.kind !== 'member-pointer' ||
        !gainsQualifiers(from.target, to.target)
      )
        return undefined;
      if (sameType(from.owner, to.owner))
        return { rank: EXACT, added: CONST, apply: () => retype(rvalue(value), to) };
      return isDerivedType(to.owner, from.owner)
        ? { rank: CONVERSION, apply: () => castMemberPointer(value, from.owner, to.owner, to) }
        : undefined;
    case 'enum':
      return scope.unit.isC && isArithmetic(from) ? { rank: CONVERSION, apply } : undefined;
    default:
      return undefined;
  }
}

export function castMemberPointer(value: Expression, from: Type, to: Type, type: Type): Expression {
  const offset =
    from.kind === 'class' && to.kind === 'class'
      ? offsetOfBase(to.entity, from.entity) - offsetOfBase(from.entity, to.entity)
      : 0;
  return make({ kind: 'member-pointer-cast', operand: rvalue(value), offset }, type, value.span);
}
