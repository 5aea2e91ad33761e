import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { useDestructor } from '../classes/special-members';
import { toScalar } from '../conversions/contextual';
import { copyInitialize } from '../conversions/initialize';
import { checkKernelArguments } from '../declarations/kernels';
import { VOID } from '../model';
import type { Expression, FunctionType } from '../model';
import { classOf } from '../names/entities';
import { lookupByArguments, lookupLibrary } from '../names/lookup';
import { chooseMeaning, lookupName } from '../names/resolve';
import { inLibrary, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { isCallable, isQualified, keyOf, namesType } from '../names/symbols';
import type { Meaning } from '../names/symbols';
import { declaredHere, fail, poison, quote } from '../report';
import { requireComplete } from '../types/complete';
import { typeOfMeaning } from '../types/resolve';
import { addressOf, make, rvalue } from './build';
import { checkBuiltinCall } from './builtins';
import { reportArgumentCount } from './call-errors';
import {
  callCandidates,
  convertArguments,
  mayCall,
  passThroughEllipsis,
  resolveCall,
  resultOf,
} from './calls';
import { constructTemporary } from './casts';
import { checkExpression, checkOperand, checkOperands } from './expression';
import { checkDestructorCall, memberPointerOperands, overloadedArrowStar, viewAs } from './members';
import { hasImplicitObject, operandFor, selfObject } from './names';
import { isPoisoned } from './operand';
import type { Operand, Overloads } from './operand';
import { settle } from './overload-set';
import { overloadedOperator } from './overloaded-operators';
import { useFunction } from './use';

export function withoutParentheses(node: ast.Expression): ast.Expression {
  return node.kind === 'parenthesized' ? withoutParentheses(node.operand) : node;
}

export function checkCall(scope: Scope, node: ast.Call): Expression {
  const { callee, span } = node;
  if (callee.kind === 'name') return callByName(scope, callee.name, node);
  if (callee.kind === 'member' && callee.name.last.kind === 'destructor')
    return checkDestructorCall(scope, callee, span);
  const inner = withoutParentheses(callee);
  if (inner.kind === 'binary' && (inner.operator === '.*' || inner.operator === '->*'))
    return callThroughMember(scope, inner, node);
  const target = checkOperand(scope, callee);
  return call(scope, target, checkOperands(scope, node.arguments), span);
}

function callByName(scope: Scope, name: ast.Name, node: ast.Call): Expression {
  const { span } = node;
  const found = lookupName(scope, name);
  const args = checkOperands(scope, node.arguments);
  if (typeof found === 'string') return poison(span);
  let { meanings } = found;
  if (meanings.length > 0 && namesType(meanings[0])) {
    const meaning = chooseMeaning(scope, name.last, meanings, found.container);
    if (meaning === found.container?.owner && !inLibrary(scope, span)) {
      return fail(
        scope,
        name.span,
        'invalid-constructor-call',
        'a constructor cannot be called like a function',
        {
          help: `To reuse another constructor, delegate to it: \`${meaning.name}(...) : ${meaning.name}(...) {}\`.`,
        },
      );
    }
    return constructTemporary(scope, typeOfMeaning(scope, meaning, name.last, true), {
      style: 'parentheses',
      operands: args,
      span,
    });
  }
  const key = keyOf(name.last);
  const builtin = meanings.length === 0 ? checkBuiltinCall(scope, key, args, span) : undefined;
  if (builtin) return builtin;
  if (!isQualified(name) && meanings.every((each) => isCallable(each) && !classOf(each))) {
    meanings = [...new Set([...declaredBefore(meanings, name.span), ...lookupByArguments(key, args)])];
    if (meanings.length === 0 && args.some(isPoisoned)) return poison(span);
  }
  return call(scope, operandFor(scope, name, { meanings, container: found.container }), args, span);
}

/** A template is checked late, but only argument-dependent lookup may find overloads declared after it. */
function declaredBefore(meanings: readonly Meaning[], use: Span): readonly Meaning[] {
  const earlier = meanings.filter((each) => {
    const { file, line } = each.kind === 'function' ? each.detail.declaredAt : each.span;
    return each.library || file !== use.file || line <= use.line;
  });
  return earlier.length > 0 ? earlier : meanings;
}

function objectFor(scope: Scope, { object, callables, naming, at }: Overloads): Expression | undefined {
  const needsOne = callables.some(
    (each) =>
      hasImplicitObject(scope, classOf(each)) &&
      (each.kind === 'function'
        ? each.role !== 'free'
        : !each.declaration.node.specifiers.keywords.has('static')),
  );
  const whole =
    object ?? (needsOne && (!naming || hasImplicitObject(scope, naming)) ? selfObject(scope, at) : undefined);
  return whole && naming ? viewAs(scope, whole, naming) : whole;
}

export function call(scope: Scope, callee: Operand, args: readonly Operand[], span: Span): Expression {
  if (callee.kind === 'overloads' && !callee.addressTaken) {
    const { name, callables, written, naming, at } = callee;
    if (callables.length > 0) observeName(scope, at, callables[0]);
    return callCandidates(scope, name, callables, {
      object: objectFor(scope, callee),
      args,
      written,
      span,
      at,
      qualified: naming !== undefined,
    });
  }
  const value = settle(scope, callee);
  if (value.type.kind === 'error' || args.some(isPoisoned)) return poison(span);
  const overloaded =
    value.type.kind === 'class'
      ? overloadedOperator(scope, '()', [value, ...args], span, value.span)
      : undefined;
  if (overloaded) return overloaded;
  const pointer = rvalue(toScalar(scope, value, (type) => type.kind === 'pointer'));
  if (pointer.type.kind === 'pointer' && pointer.type.target.kind === 'function')
    return callIndirectly(scope, pointer, pointer.type.target, args, span);
  const advice =
    value.kind === 'variable'
      ? {
          ...declaredHere(value.variable),
          help:
            value.type.kind === 'array' || value.type.kind === 'pointer'
              ? 'To index it, use square brackets.'
              : 'A variable may be hiding a function of the same name, or an operator may be missing.',
        }
      : {};
  return fail(
    scope,
    value.span,
    'not-callable',
    `${quote(value.type)} is not a function, so it cannot be called`,
    advice,
  );
}

function argumentsFor(
  scope: Scope,
  signature: FunctionType,
  operands: readonly Operand[],
  span: Span,
): Expression[] | undefined {
  const { parameters } = signature;
  if (reportArgumentCount(scope, 'this function', signature, parameters.length, { args: operands, span }))
    return undefined;
  const args = operands.map((operand, index) => {
    if (index >= parameters.length) return passThroughEllipsis(scope, operand);
    const value = copyInitialize(scope, parameters[index], operand, { action: 'pass', position: index + 1 });
    useDestructor(scope, parameters[index], span);
    return value;
  });
  return args.some(isPoisoned) ? undefined : args;
}

function callIndirectly(
  scope: Scope,
  callee: Expression,
  signature: FunctionType,
  operands: readonly Operand[],
  span: Span,
  object?: Expression,
): Expression {
  const args = argumentsFor(scope, signature, operands, span);
  const { type, category } = resultOf(signature.result, span);
  if (
    !args ||
    (type.kind === 'class' &&
      category === 'prvalue' &&
      !scope.checker.unevaluated &&
      !requireComplete(scope, span, type))
  )
    return poison(span);
  return make({ kind: 'indirect-call', callee, signature, object, args }, type, span, category);
}

function callThroughMember(scope: Scope, callee: ast.Binary, node: ast.Call): Expression {
  const [left, right] = [checkExpression(scope, callee.left), checkExpression(scope, callee.right)];
  const args = checkOperands(scope, node.arguments);
  const overloaded = overloadedArrowStar(scope, callee, left, right);
  if (overloaded) return call(scope, overloaded, args, node.span);
  const operands = memberPointerOperands(scope, callee, left, right);
  if (operands?.pointer.type.kind !== 'member-pointer') return poison(node.span);
  const { object, pointer } = operands;
  const { target } = operands.pointer.type;
  if (target.kind !== 'function')
    return call(
      scope,
      make({ kind: 'member-at', object, pointer }, target, callee.span, object.category),
      args,
      node.span,
    );
  if ((object.type.cv & ~target.thisCv) !== 0)
    return fail(
      scope,
      callee.span,
      'no-matching-function',
      'the object is `const`, and this member function is not',
    );
  return callIndirectly(scope, pointer, target, args, node.span, object);
}

/** `kernel<<<grid, block, bytes, stream>>>(arguments)` */
export function checkLaunch(scope: Scope, node: ast.Launch): Expression {
  const { span, configurationSpan } = node;
  const callee = checkOperand(scope, node.callee);
  const site = { args: checkOperands(scope, node.configuration), span: configurationSpan, operator: '<<<' };
  const configure = callCandidates(
    scope,
    '<<<...>>>',
    lookupLibrary(scope, '__ww_configure').filter(isCallable),
    site,
  );
  const operands = checkOperands(scope, node.arguments);
  const launch = (kernel: Expression, signature: FunctionType, args?: readonly Expression[]) =>
    !args || args.some(isPoisoned) || isPoisoned(configure)
      ? poison(span)
      : make({ kind: 'launch', configure, kernel, signature, args }, VOID, span);
  if (callee.kind !== 'overloads') {
    const pointer = rvalue(settle(scope, callee));
    const { type } = pointer;
    if (type.kind === 'pointer' && type.target.kind === 'function')
      return launch(pointer, type.target, argumentsFor(scope, type.target, operands, span));
    return type.kind === 'error'
      ? pointer
      : fail(scope, callee.span, 'not-a-kernel', `${quote(type)} is not a kernel, so it cannot be launched`);
  }
  const { name, callables, written, at } = callee;
  const chosen = resolveCall(scope, name, callables, { args: operands, written, span, at });
  const entity = chosen?.function;
  observeName(scope, at, entity ?? callables[0]);
  if (!chosen || !entity || !mayCall(scope, entity, at)) return poison(span);
  if (entity.space !== 'kernel') {
    const kind =
      entity.space === 'both' ? '`__host__ __device__`' : entity.space === 'device' ? '`__device__`' : 'host';
    return fail(
      scope,
      at,
      'not-a-kernel',
      `\`${name}\` is a ${kind} function, and only a \`__global__\` one can be launched`,
      {
        ...declaredHere(entity),
        help: `Declare \`${name}\` as \`__global__ void\`, or launch a kernel that calls it.`,
      },
    );
  }
  checkKernelArguments(scope, entity, at);
  useFunction(scope, entity, span);
  return launch(
    addressOf(make({ kind: 'function', function: entity }, entity.type, callee.span, 'lvalue')),
    entity.type,
    convertArguments(scope, chosen, span),
  );
}
