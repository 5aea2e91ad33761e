import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { isDerivedType } from '../classes/hierarchy';
import { toBool, toScalar } from '../conversions/contextual';
import { findConversion } from '../conversions/implicit';
import { copyInitialize } from '../conversions/initialize';
import { isScalar, qualified, qualifiersOf, referenceTo, unqualified } from '../model';
import type { Category, Expression, Type } from '../model';
import { createHiddenVariable } from '../names/entities';
import type { Scope } from '../names/scope';
import { fail, poison, quote, unsupported } from '../report';
import { commonArithmetic, decayed, isArithmetic, sameType, sameUnqualified } from '../types/relations';
import { compositePointer } from './binary';
import { isBitField, make, promotedValueType, rvalue, variableAccess } from './build';
import { checkExpression } from './expression';
import { isPoisoned } from './operand';

type Arms = readonly [Expression, Expression];

/** Where one arm is an object, tries to give it the other's type. */
function matchObjects(scope: Scope, [a, b]: Arms): Arms {
  const towards = (from: Expression, to: Expression) => {
    const bindable =
      from.category === 'lvalue' && to.category === 'lvalue' && isDerivedType(from.type, to.type);
    if (isDerivedType(to.type, from.type)) return undefined;
    return findConversion(
      scope,
      from,
      bindable ? referenceTo(qualified(to.type, from.type.cv)) : decayed(to.type),
    );
  };
  const [first, second] = [towards(a, b), towards(b, a)];
  if (first && !second) return [first.apply(), b];
  return second && !first ? [a, second.apply()] : [toScalar(scope, a), toScalar(scope, b)];
}

function commonValueType([a, b]: Arms): Type | undefined {
  if (sameUnqualified(a.type, b.type)) return unqualified(a.type);
  return isArithmetic(a.type) && isArithmetic(b.type)
    ? commonArithmetic(promotedValueType(a), promotedValueType(b))
    : compositePointer(a, b);
}

function choose(scope: Scope, condition: Expression, written: Arms, span: Span): Expression {
  const join = ([ifTrue, ifFalse]: Arms, type: Type, category?: Category) =>
    make({ kind: 'conditional', condition, ifTrue, ifFalse }, type, span, category);
  const thrower = written.findIndex(({ kind }) => kind === 'throw');
  if (thrower >= 0) return join(written, written[1 - thrower].type, written[1 - thrower].category);
  const objects =
    written.some(({ type }) => type.kind === 'class') && !sameUnqualified(written[0].type, written[1].type);
  const arms = objects ? matchObjects(scope, written) : written;
  const [a, b] = arms;
  const widest = qualified(a.type, qualifiersOf(b.type));
  const sameObjects =
    a.category === b.category &&
    a.category !== 'prvalue' &&
    sameUnqualified(a.type, b.type) &&
    !arms.some(isBitField);
  if (sameObjects && (sameType(widest, a.type) || sameType(widest, b.type)))
    return join(arms, widest, a.category);
  const values: Arms = [rvalue(a), rvalue(b)];
  const type = commonValueType(values);
  if (!type)
    return fail(
      scope,
      span,
      'invalid-operands',
      `the two arms of \`?:\` have types that do not mix: ${quote(a.type)} and ${quote(b.type)}`,
    );
  const convert = (value: Expression) =>
    type.kind === 'void' ? value : copyInitialize(scope, type, value, { action: 'initialize' });
  const results: Arms = [convert(values[0]), convert(values[1])];
  return results.some(isPoisoned) ? poison(span) : join(results, type);
}

function select(scope: Scope, tested: Expression, whenTrue: Expression, node: ast.Conditional): Expression {
  const condition = toBool(scope, tested);
  const arms: Arms = [whenTrue, checkExpression(scope, node.whenFalse)];
  return isPoisoned(condition) || arms.some(isPoisoned)
    ? poison(node.span)
    : choose(scope, condition, arms, node.span);
}

export function checkConditional(scope: Scope, node: ast.Conditional): Expression {
  const { span, whenTrue } = node;
  const tested = checkExpression(scope, node.condition);
  if (whenTrue) return select(scope, tested, checkExpression(scope, whenTrue), node);
  // GNU's `a ?: b` evaluates `a` once, so unless that is trivial its value is kept in a hidden local.
  const initializer = rvalue(tested);
  if (tested.kind === 'variable' || tested.kind === 'integer' || isPoisoned(tested))
    return select(scope, tested, tested, node);
  if (!scope.frame || !isScalar(initializer.type))
    return unsupported(scope, span, 'this use of `?:` with no middle operand');
  const variable = createHiddenVariable(scope, 'tested', span, initializer.type);
  const kept = rvalue(variableAccess(variable, tested.span));
  const result = select(scope, kept, kept, node);
  return make(
    {
      kind: 'statements',
      statements: [{ kind: 'declaration', variables: [{ variable, initializer }], span }],
      result,
    },
    result.type,
    span,
  );
}
