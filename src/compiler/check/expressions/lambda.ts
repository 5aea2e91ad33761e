import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { unevaluated } from '../checker';
import { layOut } from '../classes/layout';
import { bodyFrom, forwarded, parametersFor } from '../classes/memberwise';
import { deferImplicitMembers } from '../classes/special-members';
import { checkInitial, directInitialize, initialize } from '../conversions/initialize';
import { makeFunction } from '../declarations/functions';
import { checkExtendedLambda } from '../declarations/kernels';
import { classType, CONST, describeType, ERROR, pointerTo, referenceTo, unqualified } from '../model';
import type { ClassEntity, Expression, FunctionEntity, Type, VariableEntity } from '../model';
import type { LambdaDetail } from '../names/details';
import { classOf, createClass, createSynthesized, createVariable } from '../names/entities';
import { lookupUnqualified } from '../names/lookup';
import { addName, childScope, declaredIn, defer, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONVERSION } from '../names/symbols';
import type { FunctionSyntax, Meaning } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { error, fail, poison } from '../report';
import { checkBody, deduceResult } from '../statements/body';
import { deduceAuto } from '../templates/auto';
import { createFunctionTemplate } from '../templates/declare';
import { specializeForType } from '../templates/functions';
import { mentionsOf } from '../templates/packs';
import { inventParameters } from '../templates/syntax';
import { AUTO, functionType, hasError, sameUnqualified } from '../types/relations';
import { addressOf, make } from './build';
import { callCandidates } from './calls';
import { addCapture, captureThis, captureVariable } from './captures';
import { foldedValueOf } from './constants';
import { hasImplicitObject, selfObject } from './names';
import { useFunction } from './use';

const CALL = 'operator()';

/** The lambda as the call operator that it stands for, with a template parameter for each `auto`. */
function callOperatorOf(node: ast.Lambda): { syntax: FunctionSyntax; invented: ast.TemplateParameter[] } {
  const { signature, keywords, attributes, span } = node;
  const opening: Span = { ...span, endLine: span.line, endColumn: span.column + 1 };
  const name: ast.Name = {
    global: false,
    qualifiers: [],
    last: { kind: 'operator', operator: '()', span: opening },
    span: opening,
  };
  const derivation = { ...signature, cv: { ...signature.cv, const: !keywords.has('mutable') } };
  const body = { memberInitializers: [], block: node.body, handlers: [] };
  const specifiers: ast.Specifiers = { type: { kind: 'auto', span }, keywords, attributes, span };
  return inventParameters({
    specifiers,
    declarator: { name, derivations: [derivation], pack: false, attributes: [], span },
    body: () => body,
    span,
  });
}

function automaticVariables(meaning: Meaning | undefined): readonly VariableEntity[] | undefined {
  if (meaning?.kind === 'variable-pack') return meaning.items;
  return meaning?.kind === 'variable' && (meaning.storage === 'automatic' || meaning.storage === 'parameter')
    ? [meaning]
    : undefined;
}

/** `inner` is the scope that holds the names which init-captures introduce. */
function addExplicitCapture(
  inner: Scope,
  closure: ClassEntity,
  lambda: LambdaDetail,
  capture: ast.Capture,
): void {
  const scope = lambda.enclosing;
  const { span } = capture;
  if (capture.kind === 'this') {
    if (capture.byReference || !scope.self) captureThis(closure, lambda, span);
    else
      addCapture(
        closure,
        lambda,
        'this',
        unqualified(scope.self),
        directInitialize(scope, unqualified(scope.self), [selfObject(scope, span)], span),
      );
    return;
  }
  const { name, byReference, initializer } = capture;
  if (initializer) {
    const initial = checkInitial(scope, initializer, span);
    const first = initial.operands.at(0);
    const source = initial.style === 'braces' && first?.kind === 'braced' ? first.items.at(0) : first;
    const type = source ? deduceAuto(scope, byReference ? referenceTo(AUTO) : AUTO, source) : ERROR;
    if (!source) error(scope, span, 'invalid-auto', `\`${name.text}\` needs a value to take its type from`);
    const variable = createVariable(scope, name.text, name.span, type, 'automatic');
    addName(inner, name.text, variable);
    observeName(scope, name.span, variable);
    addCapture(
      closure,
      lambda,
      variable,
      type,
      initialize(scope, type, initial, { action: 'initialize', name: name.text }),
    );
    return;
  }
  const meaning = lookupUnqualified(scope, { name: name.text }).at(0);
  const variables = automaticVariables(meaning);
  if (!meaning) return reportUnknown(scope, { kind: 'identifier', ...name }, undefined, 'name');
  observeName(scope, name.span, meaning);
  if (!variables) {
    const help =
      meaning.kind === 'field'
        ? 'Capture `this` instead.'
        : 'It needs no capture: take it out of the square brackets.';
    return error(
      scope,
      span,
      'invalid-capture',
      `\`${name.text}\` is not a local variable, so it cannot be captured`,
      { help },
    );
  }
  for (const variable of variables) {
    variable.uses++;
    if (!lambda.captures.has(variable)) captureVariable(closure, lambda, variable, byReference, span);
  }
}

/** A generic lambda's body is checked only when called, so it captures whatever the body mentions. */
function captureMentioned(inner: Scope, closure: ClassEntity, lambda: LambdaDetail, node: ast.Lambda): void {
  const own = node.signature.parameters
    .map(({ declarator }) => declarator.name?.last)
    .flatMap((last) => (last?.kind === 'identifier' ? [last.text] : []));
  for (const name of mentionsOf(node.body).all) {
    const meaning = own.includes(name) ? undefined : lookupUnqualified(inner, { name }).at(0);
    const member =
      meaning &&
      (meaning.kind === 'field' ||
        meaning.kind === 'indirect-field' ||
        meaning.kind === 'function-template' ||
        (meaning.kind === 'function' && meaning.role === 'method')) &&
      hasImplicitObject(inner, classOf(meaning));
    if ((member || (name === 'this' && inner.self)) && !lambda.captures.has('this'))
      captureThis(closure, lambda, node.span);
    for (const variable of automaticVariables(meaning) ?? []) {
      if (
        lambda.captures.has(variable) ||
        variable.type.kind === 'dependent' ||
        foldedValueOf(variable, node.span)
      )
        continue;
      captureVariable(closure, lambda, variable, lambda.defaultCapture === '&', node.span);
    }
  }
}

/** A lambda that captures nothing converts to a pointer to a function that calls it. */
function addPointerConversion(closure: ClassEntity, call: FunctionEntity): void {
  const { span } = closure;
  const invoker = createSynthesized(closure, 'invoke', { ...call.type, thisCv: 0 }, 'free');
  invoker.detail.synthesize = (scope) => {
    const parameters = parametersFor(scope, invoker);
    const object = make({ kind: 'record', bases: [], fields: [] }, classType(closure), span);
    const value = callCandidates(scope, CALL, [call], { object, args: parameters.map(forwarded), span });
    return bodyFrom(invoker, parameters, [{ kind: 'return', value, span }]);
  };
  const conversion = createSynthesized(
    closure,
    `operator ${describeType(pointerTo(invoker.type))}`,
    functionType(pointerTo(invoker.type), [], CONST),
    'method',
  );
  conversion.detail.synthesize = (scope) => {
    useFunction(scope, invoker, span);
    const value = addressOf(make({ kind: 'function', function: invoker }, invoker.type, span, 'lvalue'));
    return bodyFrom(conversion, [], [{ kind: 'return', value, span }]);
  };
  addName(closure.scope, CONVERSION, conversion);
}

/** A generic lambda that captures nothing gains its conversion to a function pointer when one is wanted. */
export function offerPointerConversion(closure: ClassEntity, target: Type): void {
  const { detail, fields, scope, span } = closure;
  const template = scope.names.get(CALL)?.at(0);
  if (template?.kind !== 'function-template' || detail.lambda?.defaultCapture || fields.length > 0) return;
  if (target.kind !== 'pointer' || target.target.kind !== 'function') return;
  const known = declaredIn(scope, CONVERSION).some(
    (each) => each.kind === 'function' && sameUnqualified(each.type.result, target),
  );
  const call = known ? undefined : specializeForType(template, undefined, target.target, span);
  if (call && !hasError(deduceResult(scope, call, span))) addPointerConversion(closure, call);
}

export function checkLambda(scope: Scope, node: ast.Lambda): Expression {
  const { span, defaultCapture } = node;
  if (scope.checker.trap)
    return fail(scope, span, 'misplaced-lambda', 'a lambda cannot appear in a signature');
  const inner = childScope(scope, 'block');
  const closure = createClass(inner, '', span, 'class');
  const lambda: LambdaDetail = {
    enclosing: scope,
    defaultCapture,
    captures: new Map(),
    initializers: [],
    onDevice: node.keywords.has('__device__'),
    span,
  };
  if (lambda.onDevice) checkExtendedLambda(scope, span);
  closure.closure = true;
  Object.assign(closure.detail, { lambda, state: 'completing' });
  unevaluated(
    scope.checker,
    () => node.captures.forEach((capture) => addExplicitCapture(inner, closure, lambda, capture)),
    false,
  );
  const { syntax, invented } = callOperatorOf(node);
  const home: Scope = { ...childScope(inner, 'block'), owner: closure };
  let call: FunctionEntity | undefined;
  if (invented.length > 0) {
    if (defaultCapture) captureMentioned(inner, closure, lambda, node);
    addName(closure.scope, CALL, createFunctionTemplate({ parameters: invented, scope: home }, syntax, home));
  } else {
    call = makeFunction(home, syntax, closure);
    addName(closure.scope, CALL, call);
    checkBody(call);
  }
  deferImplicitMembers(closure);
  layOut(closure, true);
  closure.detail.state = 'complete';
  if (call && hasError(call.type)) return poison(span);
  if (call && !defaultCapture && node.captures.length === 0)
    defer(closure.scope, CONVERSION, () => addPointerConversion(closure, call));
  return make({ kind: 'record', bases: [], fields: lambda.initializers }, classType(closure), span);
}
