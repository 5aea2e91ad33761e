import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { unevaluated } from '../checker';
import { offsetOfBase } from '../classes/hierarchy';
import { isPolymorphic } from '../classes/virtuals';
import { copyInitialize } from '../conversions/initialize';
import {
  alignOf,
  classType,
  CONST,
  DOUBLE,
  FLOAT,
  INT,
  LONG,
  LONG_DOUBLE,
  pointerTo,
  sizeOf,
  unqualified,
  UNSIGNED_LONG,
  VOID,
  withoutReference,
} from '../model';
import type { Expression, Type } from '../model';
import { lookupLibrary, lookupMember, lookupUnqualified } from '../names/lookup';
import type { Scope } from '../names/scope';
import { isCallable } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { fail, poison, quote, unsupported, warn } from '../report';
import { findPack, lengthOfPack } from '../templates/packs';
import { requireComplete } from '../types/complete';
import { resolveTypeId } from '../types/resolve';
import { checkAssignment } from './assignment';
import { addressOf, integer, isBitField, make, retype, runtimeSizeOf, rvalue, toVoid } from './build';
import { callCandidates } from './calls';
import { evaluate, integerConstant } from './constants';
import { checkExpression, checkTypeOrExpression } from './expression';
import { isPoisoned } from './operand';
import type { Operand } from './operand';
import { settle } from './overload-set';

const SPECIAL_FLOAT = /^__builtin_(huge_val|inf|nan)([fl]?)$/;

function requireList(scope: Scope, list: Expression): boolean {
  if (list.category === 'lvalue' && list.type.kind === 'pointer') return true;
  if (!isPoisoned(list))
    fail(scope, list.span, 'cannot-convert', `this must be a \`va_list\`, not ${quote(list.type)}`);
  return false;
}

/** Undefined if `name` is no built-in. */
export function checkBuiltinCall(
  scope: Scope,
  name: string,
  operands: readonly Operand[],
  span: Span,
): Expression | undefined {
  if (!name.startsWith('__builtin_')) return undefined;
  const [, special, suffix] = SPECIAL_FLOAT.exec(name) ?? [];
  if (special)
    return make(
      { kind: 'float', value: special === 'nan' ? NaN : Infinity },
      suffix === 'f' ? FLOAT : suffix === 'l' ? LONG_DOUBLE : DOUBLE,
      span,
    );
  const plain = name.slice('__builtin_'.length);
  if (plain === 'unreachable' || plain === 'trap') return make({ kind: 'unreachable' }, VOID, span);
  if (operands.length === 0) return unsupported(scope, span, `\`${name}\``);
  const [first, second = first] = operands.map((operand) => settle(scope, operand));
  if (isPoisoned(first)) return first;
  switch (plain) {
    case 'addressof':
      return addressOf(first, span);
    case 'expect':
      return copyInitialize(scope, LONG, first, { action: 'pass', name, position: 1 });
    case 'assume_aligned':
      return retype(rvalue(first), pointerTo(VOID));
    case 'constant_p':
      return integer(BigInt(evaluate(scope, rvalue(first)).kind !== 'not-constant'), INT, span);
    case 'assume':
      return toVoid(scope, integer(0n, INT, span));
    case 'va_end':
    case 'prefetch':
      return toVoid(scope, first);
    case 'va_copy':
      return toVoid(scope, checkAssignment(scope, '=', first, second, span, span));
    case 'va_start':
      if (!scope.frame?.function.type.variadic)
        return fail(
          scope,
          span,
          'invalid-va-start',
          '`va_start` can be used only in a function that takes `...`',
        );
      return requireList(scope, first) ? make({ kind: 'va-start', list: first }, VOID, span) : poison(span);
    default: {
      // GCC offers most of the C library under this prefix too.
      const library = lookupLibrary(scope, plain).filter(isCallable);
      return library.length > 0
        ? callCandidates(scope, plain, library, { args: operands, span })
        : unsupported(scope, span, `\`${name}\``);
    }
  }
}

export function checkVaArg(scope: Scope, node: ast.VaArg): Expression {
  const list = checkExpression(scope, node.list);
  const type = unqualified(resolveTypeId(scope, node.type));
  return requireList(scope, list) && requireComplete(scope, node.span, type)
    ? make({ kind: 'va-arg', list }, type, node.span)
    : poison(node.span);
}

export function checkSizeof(scope: Scope, { kind, operand, span }: ast.TypeQuery): Expression {
  const subject = unevaluated(scope.checker, () => checkTypeOrExpression(scope, operand));
  const type = withoutReference('category' in subject ? subject.type : subject);
  if ('category' in subject && isBitField(subject))
    return fail(scope, span, 'invalid-operands', 'a bit-field has no size in bytes');
  if ((type.kind === 'void' || type.kind === 'function') && !scope.checker.trap) {
    warn(scope, span, 'incomplete-type', `${quote(type)} has no size, though GCC counts it as 1`);
    return integer(1n, UNSIGNED_LONG, span);
  }
  if (!requireComplete(scope, span, kind === 'alignof' && type.kind === 'array' ? type.element : type))
    return poison(span);
  const declared =
    'category' in subject && subject.kind === 'variable' ? subject.variable.attributes?.align : undefined;
  return kind === 'sizeof'
    ? runtimeSizeOf(type, span)
    : integer(BigInt(Math.max(alignOf(type), declared ?? 1)), UNSIGNED_LONG, span);
}

export function checkSizeofPack(scope: Scope, { name, span }: ast.SizeofPack): Expression {
  const pack = findPack(scope, name.text);
  if (pack) return integer(BigInt(lengthOfPack(pack)), UNSIGNED_LONG, span);
  if (lookupUnqualified(scope, { name: name.text }).length > 0)
    return fail(scope, span, 'invalid-pack-expansion', `\`${name.text}\` is not a pack`);
  reportUnknown(scope, { kind: 'identifier', ...name }, undefined, 'name');
  return poison(span);
}

export function checkTypeid(scope: Scope, { operand, span }: ast.TypeQuery): Expression {
  const info = lookupLibrary(scope, 'std::type_info').find((each) => each.kind === 'class');
  if (!info)
    return fail(scope, span, 'unknown-type', '`typeid` needs `std::type_info`', {
      help: 'Add `#include <typeinfo>`.',
    });
  const checked = checkTypeOrExpression(scope, operand);
  const subject = unqualified(withoutReference('category' in checked ? checked.type : checked));
  if (subject.kind === 'error' || (subject.kind === 'class' && !requireComplete(scope, span, subject)))
    return poison(span);
  const dynamic =
    'category' in checked &&
    checked.category !== 'prvalue' &&
    subject.kind === 'class' &&
    isPolymorphic(subject.entity);
  return make(
    { kind: 'typeid', subject, operand: dynamic ? checked : undefined },
    classType(info, CONST),
    span,
    'lvalue',
  );
}

export function checkOffsetof(scope: Scope, node: ast.Offsetof): Expression {
  const { span } = node;
  let type: Type = resolveTypeId(scope, node.type);
  let offset = 0;
  for (const designator of node.designators) {
    if (!requireComplete(scope, span, type.kind === 'array' ? type.element : type)) return poison(span);
    if (designator.kind === 'index' && type.kind === 'array') {
      type = type.element;
      offset +=
        Number(integerConstant(scope, designator.index, 'an index in `offsetof`') ?? 0n) * sizeOf(type);
      continue;
    }
    const member =
      designator.kind === 'field' && type.kind === 'class'
        ? lookupMember(type.entity, { name: designator.name.text }).at(0)
        : undefined;
    const path =
      member?.kind === 'field' ? [member] : member?.kind === 'indirect-field' ? member.path : undefined;
    if (!path || type.kind !== 'class')
      return fail(scope, span, 'unknown-member', `${quote(type)} has no such data member`);
    offset += offsetOfBase(type.entity, path[0].parent) + path.reduce((sum, field) => sum + field.offset, 0);
    type = path[path.length - 1].type;
  }
  return integer(BigInt(offset), UNSIGNED_LONG, span);
}
