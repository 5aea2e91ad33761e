import { rvalue } from '../expressions/build';
import { evaluate } from '../expressions/constants';
import type { Operand } from '../expressions/operand';
import { integerOf, unqualified, withoutReference } from '../model';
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
