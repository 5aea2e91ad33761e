import { rvalue } from '../expressions/build';
import { evaluate } from '../expressions/constants';
import type { Operand } from '../expressions/operand';
import { integerOf, isBool, unqualified, withoutReference, wrapInteger } from '../model';
import type { Expression, Type } from '../model';
import type { Scope } from '../names/scope';
import { errorOnHost, quote, warn } from '../report';
import { fits, isArithmetic, promoted } from '../types/relations';

function narrows(scope: Scope, value: Expression, to: Type): boolean {
  const from = value.type.kind === 'enum' && !value.type.entity.fixed ? promoted(value.type) : value.type;
  const source = integerOf(from);
  if (from.kind === 'float' && to.kind !== 'float') return true;
  if (from.kind === 'float' && to.kind === 'float' && to.size >= from.size) return false;
  if (source && to.kind === 'integer') {
    const holdsAll =
      source.name === 'bool' ||
      (to.name !== 'bool' &&
        (source.signed === to.signed ? to.size >= source.size : to.signed && to.size > source.size));
    if (holdsAll) return false;
  }
  const constant = evaluate(scope, rvalue(value));
  if (constant.kind === 'integer') return to.kind === 'integer' && !fits(constant.value, to);
  return constant.kind !== 'float';
}

/** Reports a list element that may lose its value. */
export function checkNarrowing(scope: Scope, item: Operand, target: Type): void {
  const to = unqualified(withoutReference(target));
  if (
    !('type' in item) ||
    !isArithmetic(item.type) ||
    (to.kind !== 'integer' && to.kind !== 'float') ||
    !narrows(scope, item, to)
  )
    return;

  // GCC refuses only a constant that narrows, and nvcc hands it only host code.
  const certain = !scope.checker.trap && scope.frame && evaluate(scope, rvalue(item)).kind !== 'not-constant';
  (certain ? errorOnHost : warn)(
    scope,
    item.span,
    'narrowing',
    `converting ${quote(unqualified(item.type))} to ${quote(to)} inside braces may lose part of the value`,
    { help: 'If that is intended, add a cast.' },
  );
}

/** Warns of a constant such as the 300 in `char c = 300`, whose bits do not fit with or without a sign. */
export function checkTruncation(scope: Scope, operand: Operand, to: Type): void {
  if (operand.kind !== 'integer' || to.kind !== 'integer' || isBool(to) || !isArithmetic(operand.type))
    return;
  const { value, span } = operand;
  if (BigInt.asUintN(to.size * 8, value) === value || BigInt.asIntN(to.size * 8, value) === value) return;
  warn(
    scope,
    span,
    'truncated-constant',
    `${value} does not fit in ${quote(unqualified(to))}, and becomes ${wrapInteger(value, to)}`,
  );
}
