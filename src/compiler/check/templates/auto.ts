import type * as ast from '../../parse/ast';
import { initializerListOf } from '../conversions/initializer-list';
import { isPoisoned } from '../expressions/operand';
import type { Operand } from '../expressions/operand';
import { settle } from '../expressions/overload-set';
import { ERROR, qualified, referenceTo } from '../model';
import type { Type } from '../model';
import type { Scope } from '../names/scope';
import { isType } from '../names/symbols';
import { failType, quote } from '../report';
import { DECLTYPE_AUTO } from '../types/relations';
import { decltypeOf, typeWithCategory } from '../types/resolve';
import { deduceFromArgument, startDeduction } from './deduce';

function replaceAuto(pattern: Type, type: Type): Type {
  switch (pattern.kind) {
    case 'dependent':
      return qualified(type, pattern.cv);
    case 'reference':
      return referenceTo(replaceAuto(pattern.target, type), pattern.rvalue);
    case 'pointer':
    case 'member-pointer':
      return { ...pattern, target: replaceAuto(pattern.target, type) };
    case 'array':
      return { ...pattern, element: replaceAuto(pattern.element, type) };
    case 'function':
      return { ...pattern, result: replaceAuto(pattern.result, type) };
    default:
      return pattern;
  }
}

/** The type that `auto` takes from an initialiser. `node` is its syntax, which `decltype(auto)` goes by. */
export function deduceAuto(scope: Scope, pattern: Type, operand: Operand, node?: ast.Expression): Type {
  if (isPoisoned(operand)) return ERROR;
  const value = operand.kind === 'braced' ? operand : settle(scope, operand);
  if (value.kind === 'error') return ERROR;
  const deduction = startDeduction();
  if (value.kind === 'braced') {
    const deduced =
      value.items.every((item) => deduceFromArgument(deduction, DECLTYPE_AUTO, item)) && deduction.values[0];
    if (deduced && isType(deduced))
      return replaceAuto(pattern, initializerListOf(scope, deduced, value.span));
    return failType(
      scope,
      value.span,
      'invalid-auto',
      '`auto` can be deduced from a list only if its elements all have one type',
    );
  }
  if (pattern === DECLTYPE_AUTO) return node ? decltypeOf(scope, node, value) : typeWithCategory(value);
  const deduced = deduceFromArgument(deduction, pattern, value) && deduction.values[0];
  if (deduced && isType(deduced)) return replaceAuto(pattern, deduced);
  return failType(
    scope,
    value.span,
    'invalid-auto',
    `${quote(pattern)} cannot be deduced from a value of type ${quote(value.type)}`,
  );
}
