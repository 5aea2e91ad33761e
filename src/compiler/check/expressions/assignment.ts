import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { scalarTypesOf, toScalar } from '../conversions/contextual';
import { findConversion } from '../conversions/implicit';
import { copyInitialize } from '../conversions/initialize';
import { INT, isBool, isConst, referenceTo, unqualified } from '../model';
import type { ArithmeticOperator, Expression, VariableEntity } from '../model';
import type { Scope } from '../names/scope';
import { declaredHere, error, errorOnHost, fail, poison, quote } from '../report';
import type { Advice } from '../report';
import { requireComplete } from '../types/complete';
import { isArithmetic } from '../types/relations';
import { builtinBinary } from './binary';
import { integer, make, rvalue } from './build';
import { describeOperand, isPoisoned } from './operand';
import type { Operand } from './operand';
import { settle } from './overload-set';
import { failMixedOperands, overloadedOperator } from './overloaded-operators';

/** The variable that an lvalue is a part of. */
function rootOf(value: Expression): VariableEntity | undefined {
  if (value.kind === 'variable') return value.variable;
  if (value.kind === 'member') return rootOf(value.object);
  const pointer =
    value.kind === 'dereference'
      ? value.pointer.kind === 'offset'
        ? value.pointer.pointer
        : value.pointer
      : undefined;
  return pointer?.kind === 'decay' ? rootOf(pointer.operand) : undefined;
}

function explainConst(target: Expression): [string, Advice] {
  const root = rootOf(target);
  if (root?.attributes?.special) {
    return [
      `\`${root.name}\` is read-only`,
      {
        notes: [{ text: 'The launch sets it for each thread.' }],
        help: 'Copy it into a variable of your own, and change that.',
      },
    ];
  }
  if (root?.memory === 'constant') {
    return [
      `\`${root.name}\` is \`__constant__\`, so it cannot be assigned to`,
      {
        notes: [{ text: 'It lives on the device, where kernels may only read it.' }],
        help: `Set it from the host with \`cudaMemcpyToSymbol(${root.name}, ...)\`.`,
      },
    ];
  }
  if (root) return [`\`${root.name}\` is \`const\`, so it cannot be changed`, declaredHere(root)];
  if (
    target.kind === 'member' &&
    !isConst(target.field.type) &&
    target.object.kind === 'dereference' &&
    target.object.pointer.kind === 'this'
  ) {
    const { name, parent } = target.field;
    if (parent.closure)
      return [
        `\`${name}\` was captured by value, so the lambda cannot change it`,
        { help: `Capture it as \`&${name}\`, or mark the lambda \`mutable\`.` },
      ];
    return [`\`${name}\` cannot be changed inside a \`const\` member function`, {}];
  }
  return [`this is ${quote(target.type)}, so it cannot be changed`, {}];
}

/** An object such as a proxy, as the scalar variable that it converts to a reference to. */
function referredScalar(scope: Scope, target: Expression): Expression {
  const type = scalarTypesOf(scope, target).at(0);
  return (type && findConversion(scope, target, referenceTo(type))?.apply()) ?? target;
}

export function requireModifiable(scope: Scope, target: Expression): boolean {
  const { type, span } = target;
  let problem: [string, Advice] | undefined;
  if (type.kind === 'array')
    problem = [
      'an array cannot be assigned as a whole',
      { help: 'Copy its elements with a loop, `memcpy` or `strcpy`.' },
    ];
  else if (type.kind === 'function') problem = ['a function cannot be assigned to', {}];
  else if (target.category !== 'lvalue' || target.kind === 'temporary')
    problem = [
      'this is a value, not a variable, so it cannot be changed',
      { help: 'To compare, write `==`.' },
    ];
  else if (isConst(type) || (target.kind === 'variable' && target.variable.memory === 'constant'))
    problem = explainConst(target);
  if (problem) error(scope, span, 'not-assignable', ...problem);
  return !problem;
}

export function checkAssignment(
  scope: Scope,
  operator: ast.AssignmentOperator,
  target: Expression,
  operand: Operand,
  span: Span,
  at: Span,
): Expression {
  const { type } = target;
  if (isPoisoned(target) || isPoisoned(operand) || (type.kind === 'class' && type.entity.detail.broken))
    return poison(span);
  if (
    operator === '=' &&
    type.kind === 'class' &&
    (!requireComplete(scope, span, type) ||
      (rootOf(target)?.attributes?.special && !requireModifiable(scope, target)))
  )
    return poison(span);
  const overloaded = overloadedOperator(scope, operator, [target, operand], span, at);
  if (overloaded) return overloaded;
  const referred = operator === '=' ? target : referredScalar(scope, target);
  if (referred !== target) return checkAssignment(scope, operator, referred, operand, span, at);
  if (type.kind === 'class') {
    return fail(
      scope,
      at,
      'invalid-operands',
      `\`${operator}\` cannot be applied to ${quote(type)} and ${describeOperand(operand)}`,
      { help: `Work on its members, or define \`operator${operator}\` for it.` },
    );
  }
  if (!requireModifiable(scope, target)) return poison(span);
  if (operator !== '=' && 'type' in operand && scalarTypesOf(scope, operand).filter(isArithmetic).length > 1)
    return failMixedOperands(scope, operator, operand.type, at);
  if (operator !== '=')
    return modify(
      scope,
      operator.slice(0, -1) as ArithmeticOperator,
      target,
      rvalue(toScalar(scope, settle(scope, operand))),
      false,
      span,
      at,
    );
  const value = copyInitialize(scope, unqualified(type), operand, { action: 'assign' });
  return isPoisoned(value) ? value : make({ kind: 'assign', target, value }, type, span, 'lvalue');
}

function modify(
  scope: Scope,
  operator: ArithmeticOperator,
  target: Expression,
  given: Expression,
  postfix: boolean,
  span: Span,
  at: Span,
): Expression {
  const type = unqualified(target.type);
  const operand =
    given.type.kind === 'class'
      ? rvalue(toScalar(scope, given, (each) => each.kind === type.kind && isArithmetic(each)))
      : given;
  const result = builtinBinary(
    scope,
    operator,
    make({ kind: 'current' }, type, target.span),
    make({ kind: 'operand' }, operand.type, operand.span),
    span,
    at,
  );
  const value = copyInitialize(scope, type, result, { action: 'assign' });
  return isPoisoned(value)
    ? value
    : make(
        { kind: 'modify', target, operand, value, postfix },
        postfix ? type : target.type,
        span,
        postfix ? 'prvalue' : 'lvalue',
      );
}

export function checkIncrement(
  scope: Scope,
  operator: '++' | '--',
  target: Expression,
  postfix: boolean,
  span: Span,
): Expression {
  const overloaded = overloadedOperator(
    scope,
    operator,
    postfix ? [target, integer(0n, INT, span)] : [target],
    span,
    span,
  );
  if (overloaded) return overloaded;
  const referred = referredScalar(scope, target);
  if (referred !== target) return checkIncrement(scope, operator, referred, postfix, span);
  const { type } = target;
  if (type.kind === 'error') return target;
  if (isBool(type))
    errorOnHost(scope, span, 'invalid-operands', `C++17 does not allow \`${operator}\` on a \`bool\``, {
      help: 'Assign `true` or `false`.',
    });
  if (type.kind === 'class' || type.kind === 'enum')
    return fail(scope, span, 'invalid-operands', `\`${operator}\` cannot be applied to ${quote(type)}`);
  return requireModifiable(scope, target)
    ? modify(scope, operator === '++' ? '+' : '-', target, integer(1n, INT, span), postfix, span, span)
    : poison(span);
}
