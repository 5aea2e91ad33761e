import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { unevaluated } from '../checker';
import { toScalar } from '../conversions/contextual';
import { initializerOf } from '../declarations/variables';
import { CONST, unqualified } from '../model';
import type { Constant, Expression, NotConstant, VariableEntity } from '../model';
import { containsNode, forEachNode } from '../model/walk';
import type { Scope } from '../names/scope';
import { error, fail, quote } from '../report';
import { isIntegral } from '../types/relations';
import { make, rvalue } from './build';
import { checkExpression } from './expression';

export function evaluate(scope: Scope, value: Expression): Constant | NotConstant {
  return value.kind === 'integer'
    ? { kind: 'integer', value: value.value }
    : scope.checker.evaluator.evaluate(value);
}

/** nvcc asks which side a function is for even where its call is evaluated while compiling. */
export function evaluateWritten(scope: Scope, value: Expression): Constant | NotConstant {
  const owner = scope.frame?.function;
  if ((owner?.space === 'kernel' || owner?.space === 'device') && !owner.library && !scope.checker.trap) {
    forEachNode(value, (node) => {
      if (node.kind === 'call') (owner.detail.constantCalls ??= []).push(node);
    });
  }
  return evaluate(scope, value);
}

export function notConstant(
  scope: Scope,
  span: Span,
  what: string,
  why: Constant | NotConstant,
  help?: string,
): void {
  // An earlier error may be what stopped the evaluation.
  if (
    why.kind === 'not-constant' &&
    !scope.checker.trap &&
    scope.checker.diagnostics.some(
      (each) =>
        each.severity === 'error' && each.span.file === why.span.file && each.span.line === why.span.line,
    )
  )
    return;
  const notes = why.kind === 'not-constant' ? [{ text: `${why.reason}.`, span: why.span }] : undefined;
  error(scope, span, 'not-constant', `${what} must be known at compile time`, { notes, help });
}

/** Evaluates what must be constant, and reports it if it is not. */
export function constantOf(scope: Scope, value: Expression, what: string): Constant | undefined {
  if (value.type.kind === 'error') return undefined;
  const constant = evaluateWritten(scope, value);
  if (constant.kind !== 'not-constant') return constant;
  // A function with a mistake in it cannot be evaluated, and that mistake has been reported.
  const echo =
    !scope.checker.trap &&
    scope.checker.diagnostics.some(({ severity }) => severity === 'error') &&
    containsNode(value, ({ kind }) => kind === 'call' || kind === 'error');
  if (!echo) notConstant(scope, value.span, what, constant);
  return undefined;
}

/** An integer prvalue that may have to be evaluated, even inside `sizeof`. */
export function checkIntegral(scope: Scope, node: ast.Expression, what: string): Expression {
  const value = unevaluated(
    scope.checker,
    () => rvalue(toScalar(scope, checkExpression(scope, node), isIntegral)),
    false,
  );
  if (isIntegral(value.type) || value.type.kind === 'error')
    return value.type.kind === 'error' ? { ...value, kind: 'error' } : value;
  return fail(scope, node.span, 'not-an-integer', `${what} must be an integer, not ${quote(value.type)}`);
}

export function integerConstant(scope: Scope, node: ast.Expression, what: string): bigint | undefined {
  const constant = constantOf(scope, checkIntegral(scope, node, what), what);
  return constant?.kind === 'integer' ? constant.value : undefined;
}

/** The value of a `const` arithmetic variable whose initialiser is constant. */
export function foldedValueOf(source: VariableEntity, span: Span): Expression | undefined {
  const { type, detail } = source;
  const foldable =
    type.kind === 'integer' || type.kind === 'enum' || (type.kind === 'float' && type.size <= 8);
  if (!foldable || type.cv !== CONST || source.storage === 'parameter') return undefined;
  if (!detail.constant) {
    const initializer = initializerOf(source);
    if (!initializer || initializer.kind === 'uninitialized') return undefined;
    if (initializer.type.kind === 'error') return initializer;
    detail.constant = detail.unit.checker.evaluator.evaluate(initializer);
  }
  const { constant } = detail;
  if (constant.kind === 'integer')
    return make({ kind: 'integer', value: constant.value, source }, unqualified(type), span);
  return constant.kind === 'float'
    ? make({ kind: 'float', value: constant.value, source }, unqualified(type), span)
    : undefined;
}
