import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { copyInitialize, moveInitialize } from '../conversions/initialize';
import { convertScalar, rvalue } from '../expressions/build';
import { withoutParentheses } from '../expressions/call-syntax';
import { constantOf } from '../expressions/constants';
import { checkExpression, checkOperand } from '../expressions/expression';
import { isPoisoned } from '../expressions/operand';
import type { Operand } from '../expressions/operand';
import { settle } from '../expressions/overload-set';
import { ERROR, integerOf, VOID } from '../model';
import type { Expression, Label, Statement, Type, VariableEntity } from '../model';
import type { Frame, JumpPoint, SwitchState } from '../names/details';
import type { Scope } from '../names/scope';
import { error, errorOnHost, failType, quote, unsupported, warn } from '../report';
import { deduceAuto } from '../templates/auto';
import { hasError, isDependent, isIntegral, sameType, sameUnqualified } from '../types/relations';

const MAX_CASE_RANGE = 4096n;

export function here(frame: Frame, span: Span): JumpPoint {
  return { span, live: [...frame.live] };
}

function entryFor(frame: Frame, name: string) {
  const entry = frame.labels.get(name) ?? { label: { name }, jumps: [] };
  frame.labels.set(name, entry);
  return entry;
}

export function defineLabel(scope: Scope, frame: Frame, { text, span }: ast.Identifier): Statement {
  const entry = entryFor(frame, text);
  if (entry.target) error(scope, span, 'redefinition', `the label \`${text}\` is already defined`);
  entry.target = here(frame, span);
  return { kind: 'label', label: entry.label, span };
}

export function checkGoto(frame: Frame, { label, span }: ast.Goto): Statement {
  const entry = entryFor(frame, label.text);
  entry.jumps.push(here(frame, span));
  return { kind: 'goto', label: entry.label, span };
}

function checkBypass(scope: Scope, from: JumpPoint, to: JumpPoint, at: Span, report = error): void {
  const skipped = to.live.find((variable) => !from.live.includes(variable));
  if (!skipped) return;
  report(
    scope,
    at,
    'jump-past-initialization',
    `the jump here skips the initialisation of \`${skipped.name}\``,
    {
      notes: [
        {
          text: `\`${skipped.name}\` is declared here, and is still in scope where the jump lands.`,
          span: skipped.span,
        },
      ],
      help: 'Put braces around the code that declares it, or declare it before the jump.',
    },
  );
}

/** Matches each `goto` with its label, once the whole body is known. */
export function checkJumps(scope: Scope, frame: Frame): void {
  for (const { label, target, jumps } of frame.labels.values()) {
    for (const jump of jumps) {
      if (target) checkBypass(scope, jump, target, jump.span);
      else error(scope, jump.span, 'unknown-label', `this function has no label \`${label.name}\``);
    }
  }
}

function caseValue(scope: Scope, state: SwitchState, node: ast.Expression): bigint | undefined {
  const value = rvalue(checkExpression(scope, node));
  if (state.type.kind === 'error') return undefined;
  const converted =
    isIntegral(value.type) && isIntegral(state.type)
      ? convertScalar(value, state.type)
      : copyInitialize(scope, state.type, value, { action: 'initialize' });
  if (integerOf(value.type) || value.type.kind === 'class' || isPoisoned(converted)) {
    const constant = constantOf(scope, converted, 'the value of a `case`');
    return constant?.kind === 'integer' ? constant.value : undefined;
  }
  error(
    scope,
    node.span,
    'not-an-integer',
    `the value of a \`case\` must be an integer, not ${quote(value.type)}`,
  );
  return undefined;
}

export function defineCase(scope: Scope, frame: Frame, node: ast.Case | ast.Default): Statement {
  const { span } = node;
  const state = frame.switch;
  const label: Label = { name: node.kind };
  if (!state) {
    error(scope, span, 'misplaced-statement', `\`${node.kind}\` can appear only inside a \`switch\``);
  } else if (node.kind === 'default') {
    if (state.otherwise) error(scope, span, 'duplicate-case', 'this `switch` already has a `default`');
    state.otherwise = label;
  } else {
    const first = caseValue(scope, state, node.value);
    const last = node.lastValue ? caseValue(scope, state, node.lastValue) : first;
    if (first !== undefined && last !== undefined)
      addCases(scope, state, label, first, last, node.value.span);
  }

  if (state)
    checkBypass(
      scope,
      state,
      here(frame, span),
      { ...state.span, endLine: state.span.line, endColumn: state.span.column + 'switch'.length },
      errorOnHost,
    );
  return { kind: 'label', label, span };
}

function addCases(
  scope: Scope,
  { cases }: SwitchState,
  label: Label,
  first: bigint,
  last: bigint,
  span: Span,
): void {
  const repeated = cases.find(({ value }) => value >= first && value <= last);
  if (repeated)
    error(scope, span, 'duplicate-case', `this \`switch\` already has a case for ${repeated.value}`);
  else if (last - first > MAX_CASE_RANGE) unsupported(scope, span, 'a `case` range this wide');
  else for (let value = first; value <= last; value++) cases.push({ value, label });
}

function settleResult(
  scope: Scope,
  { function: entity, declaredResult }: Frame,
  operand: Operand | undefined,
  node: ast.Return,
): Type {
  if (!isDependent(declaredResult)) return declaredResult;
  let deduced = operand ? deduceAuto(scope, declaredResult, operand, node.value) : VOID;
  const known = entity.type.result;
  if (isDependent(known)) {
    entity.type = { ...entity.type, result: deduced };
  } else if (!sameType(known, deduced) && !hasError(known) && !hasError(deduced)) {
    deduced = failType(
      scope,
      node.span,
      'invalid-auto',
      `this returns ${quote(deduced)}, but an earlier \`return\` gave ${quote(known)}`,
      { help: 'Make them agree, or write the return type out.' },
    );
  }
  return hasError(known) ? ERROR : deduced;
}

/** The local that a `return` names, which is about to die and so may be moved from. */
function returnedLocal(
  { function: entity }: Frame,
  node: ast.Expression,
  operand: Operand,
): VariableEntity | undefined {
  if (operand.kind !== 'variable' || withoutParentheses(node).kind !== 'name') return undefined;
  const { variable } = operand;
  const local =
    variable.parent === entity && (variable.storage === 'automatic' || variable.storage === 'parameter');
  return local && variable.type.kind === 'class' ? variable : undefined;
}

/** GCC builds a local in the result only if it is declared there. */
function isInOutermostBlock(scope: Scope, variable: VariableEntity): boolean {
  if (!scope.parent || scope.kind === 'parameters') return false;
  return scope.parent.kind === 'parameters'
    ? (scope.names.get(variable.name)?.includes(variable) ?? false)
    : isInOutermostBlock(scope.parent, variable);
}

export function checkReturn(scope: Scope, frame: Frame, node: ast.Return): Expression | undefined {
  const { name } = frame.function;
  const operand = node.value && checkOperand(scope, node.value);
  const result = settleResult(scope, frame, operand, node);
  if (hasError(result) || (operand && isPoisoned(operand))) return undefined;
  if (!operand || !node.value) {
    if (result.kind !== 'void')
      warn(
        scope,
        node.span,
        'missing-return-value',
        `\`${name}\` must return ${quote(result)}, but this \`return\` gives nothing`,
      );
    return undefined;
  }
  if (result.kind === 'void') {
    const value = settle(scope, operand);
    const help =
      frame.function.space === 'kernel'
        ? 'A kernel hands results back through a pointer parameter.'
        : 'Remove the value, or change the return type.';
    if (value.type.kind !== 'void' && !isPoisoned(value))
      error(
        scope,
        value.span,
        'unexpected-return-value',
        `\`${name}\` returns \`void\`, so it cannot return a value`,
        { help },
      );
    return value;
  }
  const local = result.kind === 'class' ? returnedLocal(frame, node.value, operand) : undefined;
  frame.returned.push(
    local && sameUnqualified(local.type, result) && isInOutermostBlock(scope, local) ? local : undefined,
  );
  const purpose = { action: 'return', name } as const;
  return local && operand.kind === 'variable'
    ? moveInitialize(scope, result, operand, purpose)
    : copyInitialize(scope, result, operand, purpose);
}
