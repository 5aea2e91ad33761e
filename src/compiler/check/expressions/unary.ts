import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { toBool, toScalar } from '../conversions/contextual';
import { BOOL, classType } from '../model';
import type { Expression } from '../model';
import { chooseMeaning, lookupName } from '../names/resolve';
import type { Scope } from '../names/scope';
import { isQualified } from '../names/symbols';
import { fail, quote } from '../report';
import { isArithmetic, isIntegral } from '../types/relations';
import { checkIncrement } from './assignment';
import { addressOf, dereference, isBitField, make, promote, rvalue } from './build';
import { checkExpression, checkOperand } from './expression';
import { isPoisoned } from './operand';
import type { Operand } from './operand';
import { settle } from './overload-set';
import { overloadedOperator } from './overloaded-operators';

export function checkUnary(scope: Scope, { operator, operand, span }: ast.Unary): Operand {
  return operator === '&'
    ? checkAddress(scope, operand, span)
    : applyUnary(scope, operator, checkExpression(scope, operand), span);
}

export function applyUnary(
  scope: Scope,
  operator: Exclude<ast.UnaryOperator, '&'>,
  operand: Expression,
  span: Span,
): Expression {
  if (operator === '++' || operator === '--') return checkIncrement(scope, operator, operand, false, span);
  const overloaded = overloadedOperator(scope, operator, [operand], span, span);
  if (overloaded) return overloaded;
  const value = operator === '!' ? toBool(scope, operand) : rvalue(toScalar(scope, operand));
  const { type } = value;
  if (isPoisoned(value)) return value;
  if (operator === '!') return make({ kind: 'unary', operator, operand: value }, BOOL, span);
  if (operator === '*') {
    if (type.kind !== 'pointer')
      return fail(scope, span, 'not-a-pointer', `\`*\` needs a pointer, but this is ${quote(operand.type)}`);
    if (type.target.kind === 'void')
      return fail(scope, span, 'incomplete-type', 'a `void *` points to nothing that can be read', {
        help: 'Cast it to the type that it really points to.',
      });
    return dereference(value, type.target, span);
  }
  if (operator === '+' && type.kind === 'pointer') return value;
  if (!(operator === '~' ? isIntegral(type) : isArithmetic(type)))
    return fail(
      scope,
      span,
      'invalid-operands',
      `\`${operator}\` cannot be applied to ${quote(operand.type)}`,
    );
  const promoted = promote(value);
  return operator === '+'
    ? promoted
    : make({ kind: 'unary', operator, operand: promoted }, promoted.type, span);
}

/** `&Class::field` */
function pointerToField(scope: Scope, name: ast.Name, span: Span): Expression | undefined {
  const found = lookupName(scope, name);
  if (typeof found === 'string' || found.meanings.at(0)?.kind !== 'field') return undefined;
  const member = chooseMeaning(scope, name.last, found.meanings, found.container);
  if (member.kind !== 'field') return undefined;
  return make(
    { kind: 'member-pointer', member },
    { kind: 'member-pointer', cv: 0, owner: classType(member.parent), target: member.type },
    span,
  );
}

function checkAddress(scope: Scope, node: ast.Expression, span: Span): Operand {
  const field =
    node.kind === 'name' && isQualified(node.name) ? pointerToField(scope, node.name, span) : undefined;
  if (field) return field;
  const operand = checkOperand(scope, node);
  if (operand.kind === 'overloads' && !operand.addressTaken) return { ...operand, addressTaken: true, span };
  const value = settle(scope, operand);
  if (isPoisoned(value)) return value;
  const overloaded =
    value.type.kind === 'class' ? overloadedOperator(scope, '&', [value], span, span) : undefined;
  if (overloaded) return overloaded;
  if (isBitField(value)) return fail(scope, span, 'no-address', 'a bit-field has no address');
  if (value.category !== 'lvalue')
    return fail(scope, span, 'no-address', 'this is a temporary value, so it has no address', {
      help: 'Store it in a variable, and take the address of that.',
    });
  return addressOf(value, span);
}
