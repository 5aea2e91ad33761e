import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { useDestructor } from '../classes/special-members';
import { toBool, toScalar } from '../conversions/contextual';
import { copyInitialize } from '../conversions/initialize';
import { declare } from '../declarations/declare';
import { introduce } from '../declarations/introduce';
import { convertScalar, discarded, make, promote, rvalue, variableAccess } from '../expressions/build';
import { constantOf } from '../expressions/constants';
import { checkExpression } from '../expressions/expression';
import { isPoisoned } from '../expressions/operand';
import { ERROR, integerOf, unqualified, VOID, withoutReference } from '../model';
import type { Expression, Handler, LocalDefinition, Statement } from '../model';
import type { Frame, SwitchState } from '../names/details';
import { createVariable } from '../names/entities';
import { blockScope, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { keyOf } from '../names/symbols';
import { error, fail, noteOrigin, poison, quote } from '../report';
import { requireConcrete } from '../types/complete';
import { applyDerivations } from '../types/declarators';
import { decayed, promoted } from '../types/relations';
import { resolveSpecifiers } from '../types/resolve';
import { checkAsm } from './asm';
import { checkGoto, checkReturn, defineCase, defineLabel, here } from './jumps';
import { checkRangeFor } from './range-for';

export function checkStatements(scope: Scope, nodes: readonly ast.Statement[]): Statement[] {
  const { frame } = scope;
  const statements: Statement[] = [];
  if (!frame) return statements;
  for (const node of nodes) {
    const checked = checkStatement(scope, frame, node);
    if (Array.isArray(checked)) statements.push(...checked);
    else statements.push(checked);
  }
  return statements;
}

/** Runs `work` in a scope of its own, and makes one block of what it gives. */
export function inBlock(
  outer: Scope,
  span: Span,
  work: (scope: Scope) => readonly Statement[],
  continuesParent = false,
): Statement {
  const scope = blockScope(outer, span, continuesParent);
  const depth = outer.frame?.live.length ?? 0;
  const statements = work(scope);
  if (outer.frame) {
    outer.frame.live.length = depth;
    for (const [meaning] of scope.names.values())
      if (meaning.kind === 'variable') outer.frame.ended.push(meaning);
  }
  return { kind: 'block', statements, span };
}

/** A block that only wraps one statement, which declares nothing, is that statement. */
function unwrapped(statement: Statement): Statement {
  const only =
    statement.kind === 'block' && statement.statements.length === 1 ? statement.statements[0] : undefined;
  return only && only.kind !== 'declaration' && only.kind !== 'label' ? only : statement;
}

/** The body of an `if` or a loop, which is a scope even without braces. */
function checkBranch(scope: Scope, node: ast.Statement, continuesParent = false): Statement {
  const block = inBlock(
    scope,
    node.span,
    (inner) => checkStatements(inner, node.kind === 'block' ? node.statements : [node]),
    continuesParent,
  );
  return node.kind === 'block' ? block : unwrapped(block);
}

export function checkLoopBody(scope: Scope, frame: Frame, node: ast.Statement, headed = true): Statement {
  frame.loops++;
  const body = checkBranch(scope, node, headed);
  frame.loops--;
  return body;
}

function declareLocals(scope: Scope, node: ast.Declaration): LocalDefinition[] {
  const locals: LocalDefinition[] = [];
  declare(scope, node, { locals });
  return locals;
}

export function declaration(variables: readonly LocalDefinition[], span: Span): Statement[] {
  return variables.length > 0 ? [{ kind: 'declaration', variables, span }] : [];
}

function checkCondition(
  scope: Scope,
  node: ast.Condition,
): { declared: LocalDefinition[]; value: Expression } {
  if (node.kind !== 'simple') return { declared: [], value: checkExpression(scope, node) };
  const declared = declareLocals(scope, node);
  const variable = declared.at(-1)?.variable;
  if (variable) variable.uses++;
  return { declared, value: variable ? variableAccess(variable, node.span) : poison(node.span) };
}

/** An `if` or a `switch`, inside a block if it declares anything. */
function withHeader(
  outer: Scope,
  node: ast.If | ast.Switch,
  rest: (scope: Scope, value: Expression) => Statement[],
): Statement {
  return unwrapped(
    inBlock(outer, node.span, (scope) => {
      const init = checkStatements(scope, node.init ? [node.init] : []);
      const { declared, value } = checkCondition(scope, node.condition);
      return [...init, ...declaration(declared, node.condition.span), ...rest(scope, value)];
    }),
  );
}

function checkIf(outer: Scope, node: ast.If): Statement {
  const { then, otherwise, span } = node;
  return withHeader(outer, node, (scope, value) => {
    const condition = toBool(scope, value);
    if (!node.constexpr)
      return [
        {
          kind: 'if',
          condition,
          ifTrue: checkBranch(scope, then),
          ifFalse: otherwise && checkBranch(scope, otherwise),
          span,
        },
      ];
    const constant = constantOf(scope, condition, 'the condition of `if constexpr`');
    const chosen = constant?.kind === 'integer' ? (constant.value ? then : otherwise) : undefined;
    return chosen ? [checkBranch(scope, chosen)] : [];
  });
}

function checkSwitch(outer: Scope, frame: Frame, node: ast.Switch): Statement {
  return withHeader(outer, node, (scope, written) => {
    let value = rvalue(toScalar(scope, written, (type) => integerOf(type) !== undefined));
    if (!integerOf(value.type) && !isPoisoned(value)) {
      value = fail(
        scope,
        value.span,
        'not-an-integer',
        `\`switch\` needs an integer or an enumeration, not ${quote(value.type)}`,
        { help: 'Use `if` and `else if` instead.' },
      );
    }
    const scoped = value.type.kind === 'enum' && value.type.entity.scoped ? value.type.entity : undefined;
    const state: SwitchState = {
      ...here(frame, node.span),
      type: isPoisoned(value) ? ERROR : scoped ? value.type : promote(value).type,
      cases: [],
    };
    const enclosing = frame.switch;
    frame.switch = state;
    const body = inBlock(scope, node.body.span, (inner) =>
      checkStatements(inner, node.body.kind === 'block' ? node.body.statements : [node.body]),
    );
    frame.switch = enclosing;
    return [
      {
        kind: 'switch',
        value: scoped ? convertScalar(value, promoted(scoped.underlying)) : promote(value),
        cases: state.cases,
        otherwise: state.otherwise,
        body,
        span: node.span,
      },
    ];
  });
}

function checkLoop(outer: Scope, frame: Frame, node: ast.While | ast.For): Statement {
  return unwrapped(
    inBlock(outer, node.span, (scope) => {
      const init = checkStatements(scope, node.kind === 'for' && node.init ? [node.init] : []);
      const tested = node.condition && checkCondition(scope, node.condition);
      const condition = tested && toBool(scope, tested.value);
      const step =
        node.kind === 'for' && node.step ? discarded(scope, checkExpression(scope, node.step)) : undefined;
      return [
        ...init,
        {
          kind: 'loop',
          testFirst: true,
          declared: tested?.declared.at(-1),
          condition,
          step,
          unroll: node.unroll,
          body: checkLoopBody(scope, frame, node.body),
          span: node.span,
        },
      ];
    }),
  );
}

function checkHandler(outer: Scope, { parameter, body, span }: ast.Handler): Handler {
  const scope = blockScope(outer, span);
  if (!parameter) return { body: checkBranch(scope, body), span };
  const { name, derivations } = parameter.declarator;
  const written = applyDerivations(scope, resolveSpecifiers(scope, parameter.specifiers), derivations);
  let declared = written.kind === 'array' || written.kind === 'function' ? decayed(written) : written;
  const type = unqualified(withoutReference(declared));
  if (!requireConcrete(scope, parameter.span, declared)) declared = ERROR;
  const variable = createVariable(
    scope,
    name ? keyOf(name.last) : '',
    name?.span ?? parameter.span,
    declared,
    'automatic',
  );
  variable.attributes = { maybeUnused: true };
  variable.hidden = !name;
  introduce(scope, variable);
  if (name) observeName(scope, name.span, variable);
  const copy =
    declared.kind === 'reference'
      ? undefined
      : copyInitialize(scope, declared, make({ kind: 'source-element' }, type, parameter.span, 'lvalue'), {
          action: 'initialize',
        });
  useDestructor(scope, declared, parameter.span);
  return { type, variable, copy, body: checkBranch(scope, body), span };
}

export function checkHandlers(scope: Scope, nodes: readonly ast.Handler[]): Handler[] {
  return nodes.map((node) => checkHandler(scope, node));
}

function checkTry(scope: Scope, frame: Frame, node: ast.Try): Statement {
  const { outsideTry } = frame;
  frame.outsideTry = frame.live.length;
  const body = checkBranch(scope, node.body);
  frame.outsideTry = outsideTry;
  return { kind: 'try', body, handlers: checkHandlers(scope, node.handlers), span: node.span };
}

function checkStatement(scope: Scope, frame: Frame, node: ast.Statement): Statement | Statement[] {
  const { span } = node;
  noteOrigin(scope, span);
  switch (node.kind) {
    case 'block':
      return checkBranch(scope, node);
    case 'expression':
      return {
        kind: 'expression',
        expression: discarded(scope, checkExpression(scope, node.expression)),
        span,
      };
    case 'declaration':
      return declaration(declareLocals(scope, node.declaration), span);
    case 'if':
      return checkIf(scope, node);
    case 'switch':
      return checkSwitch(scope, frame, node);
    case 'case':
    case 'default':
      return [defineCase(scope, frame, node), ...checkStatements(scope, [node.body])];
    case 'labeled':
      return [defineLabel(scope, frame, node.label), ...checkStatements(scope, [node.body])];
    case 'while':
    case 'for':
      return checkLoop(scope, frame, node);
    case 'do':
      return {
        kind: 'loop',
        testFirst: false,
        body: checkLoopBody(scope, frame, node.body, false),
        condition: toBool(scope, checkExpression(scope, node.condition)),
        span,
      };
    case 'range-for':
      return checkRangeFor(scope, frame, node);
    case 'return':
      return { kind: 'return', value: checkReturn(scope, frame, node), span };
    case 'goto':
      return checkGoto(frame, node);
    case 'break':
    case 'continue':
      if (frame.loops > 0 || (node.kind === 'break' && frame.switch)) return { kind: node.kind, span };
      error(
        scope,
        span,
        'misplaced-statement',
        `\`${node.kind}\` can appear only inside a loop${node.kind === 'break' ? ' or a `switch`' : ''}`,
        { help: 'To leave a function or a kernel early, use `return`.' },
      );
      return [];
    case 'try':
      return checkTry(scope, frame, node);
    case 'asm':
      return checkAsm(scope, node);
    case 'empty':
    case 'error':
      return [];
  }
}

/** GNU's `({ ... })`, whose value is that of its last statement. */
export function checkStatementExpression(scope: Scope, { body, span }: ast.StatementExpression): Expression {
  if (!scope.frame)
    return fail(
      scope,
      span,
      'misplaced-statement',
      'a statement expression can appear only inside a function',
    );
  const last = body.statements.at(-1);
  let result: Expression | undefined;
  const block = inBlock(scope, span, (inner) => {
    const statements = checkStatements(
      inner,
      last?.kind === 'expression' ? body.statements.slice(0, -1) : body.statements,
    );
    const value = last?.kind === 'expression' ? checkExpression(inner, last.expression) : undefined;
    result =
      value && value.type.kind !== 'void'
        ? copyInitialize(inner, decayed(value.type), value, { action: 'initialize' })
        : value;
    return statements;
  });
  return make(
    { kind: 'statements', statements: block.kind === 'block' ? block.statements : [], result },
    result?.type ?? VOID,
    span,
  );
}
