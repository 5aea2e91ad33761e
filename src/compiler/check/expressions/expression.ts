import type * as ast from '../../parse/ast';
import { WORK } from '../checker';
import { checkInitial } from '../conversions/initialize';
import { INT, LONG, NULLPTR, UNSIGNED_LONG } from '../model';
import type { Expression, Type } from '../model';
import { lookupUnqualified } from '../names/lookup';
import { lookupName } from '../names/resolve';
import type { Scope } from '../names/scope';
import { isCallable, namesType } from '../names/symbols';
import { fail, poison, textAt, unsupported } from '../report';
import { checkStatementExpression } from '../statements/statements';
import { expandPack, mentionsPack } from '../templates/packs';
import { builtinType, resolveTypeId, resolveTypeName } from '../types/resolve';
import { checkDelete, checkNew, checkThrow } from './allocation';
import { checkAssignment, checkIncrement } from './assignment';
import { checkBinary, checkSubscript } from './binary';
import { boolean, integer, make, toVoid } from './build';
import { checkOffsetof, checkSizeof, checkSizeofPack, checkTypeid, checkVaArg } from './builtins';
import { checkCall, checkLaunch } from './call-syntax';
import { callCandidates } from './calls';
import { reachThis } from './captures';
import { checkCast, checkCompoundLiteral, constructTemporary } from './casts';
import { checkConditional } from './conditional';
import { checkLambda } from './lambda';
import { checkMember, checkMemberAt } from './members';
import { checkName, stringLiteral } from './names';
import type { Braced, Operand } from './operand';
import { settle, soleFunction } from './overload-set';
import { checkNoexcept, checkTrait } from './traits';
import { checkUnary } from './unary';

/** An expression that has a type of its own. */
export function checkExpression(scope: Scope, node: ast.Expression): Expression {
  return settle(scope, checkOperand(scope, node));
}

export function checkTypeOrExpression(scope: Scope, node: ast.TypeOrExpression): Type | Expression {
  if (node.kind === 'type-id') return resolveTypeId(scope, node);
  const found = node.kind === 'name' ? lookupName(scope, node.name) : undefined;
  const first = typeof found === 'object' ? found.meanings.at(0) : undefined;
  return node.kind === 'name' && first && namesType(first)
    ? resolveTypeName(scope, node.name)
    : checkExpression(scope, node);
}

/** Arguments or list elements, with packs expanded. */
export function checkOperands(scope: Scope, nodes: readonly ast.Expression[]): Operand[] {
  const operands: Operand[] = [];
  for (const node of nodes) {
    if (node.kind !== 'pack-expansion') operands.push(checkArgument(scope, node));
    else operands.push(...expandPack(scope, node, (inner) => checkArgument(inner, node.pattern)));
  }
  return operands;
}

/** A name that can mean only one function is that function, which spares overload resolution the choice. */
function checkArgument(scope: Scope, node: ast.Expression): Operand {
  const operand = checkOperand(scope, node);
  const plain =
    operand.kind === 'overloads' &&
    operand.callables.length === 1 &&
    (operand.callables[0].kind === 'function' ||
      (operand.written && soleFunction(operand)?.templateArguments?.length === operand.written.length));
  const uncalled =
    operand.kind === 'overloads' &&
    operand.object &&
    operand.callables.every((each) => each.kind === 'function' && each.role === 'method');
  return plain || uncalled ? settle(scope, operand) : operand;
}

export function checkBraced(scope: Scope, { elements, span }: ast.InitializerList): Braced {
  if (!elements.some(({ kind }) => kind === 'designated'))
    return { kind: 'braced', items: checkOperands(scope, elements), span };
  const items = elements.map((each) => checkOperand(scope, each.kind === 'designated' ? each.value : each));
  return {
    kind: 'braced',
    items,
    designators: elements.map((each) => (each.kind === 'designated' ? each.designators : undefined)),
    span,
  };
}

export function checkOperand(scope: Scope, node: ast.Expression): Operand {
  const { span } = node;
  scope.checker.budget.spend(WORK.expression);
  switch (node.kind) {
    case 'integer':
      return make({ kind: 'integer', value: node.value, literal: true }, builtinType(node.type), span);
    case 'floating':
      return make(
        { kind: 'float', value: node.value, text: node.exact && decimalDigits(node.exact) },
        builtinType(node.type),
        span,
      );
    case 'character':
      return integer(BigInt(node.value), builtinType(node.type), span);
    case 'string':
      return stringLiteral(node.units, builtinType(node.type), span);
    case 'user-literal':
      return checkUserLiteral(scope, node);
    case 'boolean':
      return boolean(node.value, span);
    case 'nullptr':
      return make({ kind: 'zero' }, NULLPTR, span);
    case 'null':
      return make({ kind: 'integer', value: 0n, literal: true }, LONG, span);
    case 'this':
      return reachThis(scope, span);
    case 'name':
      return checkName(scope, node.name);
    case 'parenthesized':
      return checkOperand(scope, node.operand);
    case 'unary':
      return checkUnary(scope, node);
    case 'postfix':
      return checkIncrement(scope, node.operator, checkExpression(scope, node.operand), true, span);
    case 'binary':
      if (node.operator === '.*' || node.operator === '->*') return checkMemberAt(scope, node);
      return checkBinary(
        scope,
        node.operator,
        checkExpression(scope, node.left),
        checkArgument(scope, node.right),
        span,
        node.operatorSpan,
      );
    case 'assignment':
      return checkAssignment(
        scope,
        node.operator,
        checkExpression(scope, node.left),
        checkArgument(scope, node.right),
        span,
        node.operatorSpan,
      );
    case 'conditional':
      return checkConditional(scope, node);
    case 'call':
      return checkCall(scope, node);
    case 'launch':
      return checkLaunch(scope, node);
    case 'subscript':
      return checkSubscript(
        scope,
        checkExpression(scope, node.object),
        checkOperand(scope, node.index),
        span,
      );
    case 'member':
      return checkMember(scope, node);
    case 'cast':
      return checkCast(scope, node);
    case 'construct':
      return constructTemporary(
        scope,
        resolveTypeId(scope, node.type, true),
        checkInitial(scope, node.initializer, span),
      );
    case 'compound-literal':
      return checkCompoundLiteral(scope, node);
    case 'list':
      return checkBraced(scope, node);
    case 'designated':
    case 'pack-expansion':
      return fail(scope, span, 'misplaced-list', 'this can appear only as an element of a list');
    case 'fold':
      return checkFold(scope, node);
    case 'sizeof':
    case 'alignof':
      return checkSizeof(scope, node);
    case 'typeid':
      return checkTypeid(scope, node);
    case 'sizeof-pack':
      return checkSizeofPack(scope, node);
    case 'noexcept':
      return checkNoexcept(scope, node);
    case 'new':
      return checkNew(scope, node);
    case 'delete':
      return checkDelete(scope, node);
    case 'throw':
      return checkThrow(scope, node);
    case 'lambda':
      return checkLambda(scope, node);
    case 'statement-expression':
      return checkStatementExpression(scope, node);
    case 'type-trait':
      return checkTrait(scope, node);
    case 'offsetof':
      return checkOffsetof(scope, node);
    case 'va-arg':
      return checkVaArg(scope, node);
    case 'error':
      return poison(span);
  }
}

/** A literal's denominator has no factors but 2 and 5, so its decimal form is exact. */
function decimalDigits({ numerator, denominator }: NonNullable<ast.FloatingLiteral['exact']>): string {
  let [scaled, places] = [numerator, 0];
  for (; scaled % denominator !== 0n; places++) scaled *= 10n;
  return `${scaled / denominator}e-${places}`;
}

function isAssignment(operator: ast.Fold['operator']): operator is ast.AssignmentOperator {
  return /^(|[-+*/%&|^]|<<|>>)=$/.test(operator);
}

function checkFold(scope: Scope, { operator, left, right, span }: ast.Fold): Expression {
  if (operator === '.*' || operator === '->*')
    return unsupported(scope, span, `folding over \`${operator}\``);
  const rightFold = left !== undefined && (!right || mentionsPack(scope, left));
  const termsOf = (node: ast.Expression | undefined, isPack: boolean) =>
    !node
      ? []
      : isPack
        ? expandPack(scope, node, (inner) => checkExpression(inner, node))
        : [checkExpression(scope, node)];
  const terms = [...termsOf(left, rightFold), ...termsOf(right, !rightFold)];
  const combine = (a: Expression, b: Expression) =>
    isAssignment(operator)
      ? checkAssignment(scope, operator, a, b, span, span)
      : checkBinary(scope, operator, a, b, span, span);
  if (terms.length > 0)
    return rightFold ? terms.reduceRight((rest, term) => combine(term, rest)) : terms.reduce(combine);
  if (operator === '&&' || operator === '||') return boolean(operator === '&&', span);
  return operator === ','
    ? toVoid(scope, integer(0n, INT, span))
    : fail(
        scope,
        span,
        'invalid-pack-expansion',
        `a fold over \`${operator}\` has no value for an empty pack`,
      );
}

function checkUserLiteral(scope: Scope, { literal, suffix, span }: ast.UserLiteral): Expression {
  const name = `operator""${suffix}`;
  const callables = lookupUnqualified(scope, { name }).filter(isCallable);
  if (callables.length === 0) {
    const help =
      suffix === 'f' && literal.kind === 'integer'
        ? `A \`float\` literal needs a decimal point, as in \`${literal.value}.0f\`.`
        : undefined;
    return fail(scope, span, 'unknown-suffix', `\`${suffix}\` is not a known suffix for a literal`, { help });
  }
  const value = checkExpression(scope, literal);
  if (literal.kind === 'string')
    return callCandidates(scope, name, callables, {
      args: [value, integer(BigInt(literal.units.length), UNSIGNED_LONG, span)],
      span,
    });
  const cooked = callables.filter(
    (each) =>
      each.kind === 'function' &&
      each.type.parameters.length === 1 &&
      each.type.parameters[0].kind === value.type.kind,
  );
  if (cooked.length > 0) return callCandidates(scope, name, cooked, { args: [value], span });
  const digits = [...(textAt(scope, span) ?? '').slice(0, -suffix.length)].map((digit) =>
    digit.charCodeAt(0),
  );
  const char = builtinType('char');
  if (callables.some(({ kind }) => kind === 'function'))
    return callCandidates(scope, name, callables, { args: [stringLiteral(digits, char, span)], span });
  return callCandidates(scope, name, callables, {
    args: [],
    written: digits.map((digit) => ({ kind: 'value', type: char, value: BigInt(digit) })),
    span,
  });
}
