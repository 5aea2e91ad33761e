import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { succeeds } from '../checker';
import { asXvalue, convertScalar, make } from '../expressions/build';
import { checkOperand, checkOperands } from '../expressions/expression';
import { isPoisoned } from '../expressions/operand';
import type { Operand } from '../expressions/operand';
import { isBool, unqualified } from '../model';
import type { ArrayType, Expression, Type } from '../model';
import type { Scope } from '../names/scope';
import { fail, poison, quote } from '../report';
import { hasError, sameUnqualified } from '../types/relations';
import { constructFrom } from './construct';
import { findConversion } from './implicit';
import { isStringFor, listInitialize, stringInitializer } from './list';
import { reportMismatch } from './mismatch';
import type { Purpose } from './mismatch';
import { checkTruncation } from './narrowing';

/** An initialiser whose expressions have been checked. With `braces`, its one operand is the list. */
export interface Initial {
  readonly style: 'none' | 'copy' | 'parentheses' | 'braces';
  readonly operands: readonly Operand[];
  readonly span: Span;
  /** The syntax of a lone operand, which `decltype(auto)` goes by. */
  readonly node?: ast.Expression;
  /** Only a structured binding may initialise an array from another. */
  readonly copiesArray?: boolean;
}

export function checkInitial(scope: Scope, node: ast.Initializer | undefined, span: Span): Initial {
  switch (node?.kind) {
    case undefined:
      return { style: 'none', operands: [], span };
    case 'equals':
      return { style: 'copy', operands: [checkOperand(scope, node.value)], span, node: node.value };
    case 'braces':
      return { style: 'braces', operands: [checkOperand(scope, node.list)], span };
    case 'parentheses':
      return { style: 'parentheses', operands: checkOperands(scope, node.arguments), span };
  }
}

export function initialize(scope: Scope, type: Type, initial: Initial, purpose: Purpose): Expression {
  const { style, operands, span } = initial;
  const [first] = operands;
  if (style === 'none') return defaultInitialize(scope, type, span);
  if (style === 'parentheses') return directInitialize(scope, type, operands, span, purpose);
  if (initial.copiesArray && type.kind === 'array' && 'type' in first) return copyArray(scope, type, first);
  if (style === 'braces' && first.kind === 'braced') return listInitialize(scope, type, first, true, purpose);
  return copyInitialize(scope, type, first, purpose);
}

/** As for `T x = value`, an argument or a returned value. */
export function copyInitialize(scope: Scope, type: Type, operand: Operand, purpose: Purpose): Expression {
  if (hasError(type) || isPoisoned(operand)) return poison(operand.span);
  if (operand.kind === 'braced') return listInitialize(scope, type, operand, false, purpose);
  if (type.kind === 'array' && isStringFor(operand, type)) return stringInitializer(scope, type, operand);
  checkTruncation(scope, operand, type);
  return findConversion(scope, operand, type)?.apply() ?? reportMismatch(scope, operand, type, purpose);
}

/** From a local that is about to die: moves it if that works, and otherwise copies it. */
export function moveInitialize(scope: Scope, type: Type, local: Expression, purpose: Purpose): Expression {
  const moved = asXvalue(local);
  const movable = succeeds(scope.checker, () => copyInitialize(scope, type, moved, purpose));
  return copyInitialize(scope, type, movable ? moved : local, purpose);
}

/** As for `T x(a, b)`. With no operands it is value-initialisation. */
export function directInitialize(
  scope: Scope,
  type: Type,
  operands: readonly Operand[],
  span: Span,
  purpose: Purpose = { action: 'initialize' },
): Expression {
  if (hasError(type) || operands.some(isPoisoned)) return poison(span);
  if (operands.length === 0) return valueInitialize(scope, type, span);
  const [first] = operands;
  if (type.kind === 'class') {
    const alone = operands.length === 1 && 'type' in first ? first : undefined;
    if (alone?.category === 'prvalue' && sameUnqualified(alone.type, type)) return alone;
    // A conversion function that gives the class itself initialises it with no copy.
    const converted =
      alone?.type.kind === 'class' && !sameUnqualified(alone.type, type)
        ? findConversion(scope, alone, type, 'explicit')
        : undefined;
    return converted?.via?.role === 'method'
      ? converted.apply()
      : constructFrom(scope, type.entity, operands, span);
  }
  if (operands.length > 1)
    return fail(
      scope,
      operands[1].span,
      'too-many-initializers',
      `${quote(type)} is initialised from one value, not ${operands.length}`,
    );
  return first.kind === 'braced' || type.kind === 'array'
    ? copyInitialize(scope, type, first, purpose)
    : convertDirectly(scope, first, type, purpose);
}

/** Converts to a type that is not a class, with explicit conversion functions allowed. */
export function convertDirectly(scope: Scope, operand: Operand, type: Type, purpose: Purpose): Expression {
  if (isBool(type) && 'type' in operand && operand.type.kind === 'nullptr')
    return convertScalar(operand, unqualified(type));
  return (
    findConversion(scope, operand, type, 'explicit')?.apply() ?? reportMismatch(scope, operand, type, purpose)
  );
}

function repeated(type: ArrayType, filler: Expression): Expression {
  if (filler.kind === 'error') return filler;
  return make(
    filler.kind === 'zero' || filler.kind === 'uninitialized'
      ? { kind: filler.kind }
      : { kind: 'array', elements: [], filler },
    type,
    filler.span,
  );
}

export function defaultInitialize(scope: Scope, type: Type, span: Span): Expression {
  if (type.kind === 'array') return repeated(type, defaultInitialize(scope, type.element, span));
  return type.kind === 'class'
    ? constructFrom(scope, type.entity, [], span)
    : make({ kind: 'uninitialized' }, unqualified(type), span);
}

export function valueInitialize(scope: Scope, type: Type, span: Span): Expression {
  switch (type.kind) {
    case 'array':
      return repeated(type, valueInitialize(scope, type.element, span));
    case 'class':
      return constructFrom(scope, type.entity, [], span, { value: true });
    case 'integer':
    case 'enum':
      return make({ kind: 'integer', value: 0n }, unqualified(type), span);
    case 'float':
      return make({ kind: 'float', value: 0 }, unqualified(type), span);
    case 'reference':
    case 'function':
      return fail(scope, span, 'missing-initializer', `${quote(type)} needs something to refer to`);
    case 'error':
      return poison(span);
    default:
      return make({ kind: 'zero' }, unqualified(type), span);
  }
}

export function copyArray(scope: Scope, type: ArrayType, source: Expression): Expression {
  const { span, category } = source;
  if (source.type.kind !== 'array') return poison(span);
  const from = make({ kind: 'source-element' }, source.type.element, span, category);
  const element =
    type.element.kind === 'array'
      ? copyArray(scope, type.element, from)
      : directInitialize(scope, type.element, [from], span);
  return make(
    element.kind === 'load' ? { kind: 'load', operand: source } : { kind: 'array-copy', source, element },
    type,
    span,
  );
}
