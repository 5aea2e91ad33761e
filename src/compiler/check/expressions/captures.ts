import type { Span } from '../../../ir/span';
import { copyArray, directInitialize } from '../conversions/initialize';
import { classType, pointerTo, referenceTo } from '../model';
import type { ClassEntity, Expression, FieldEntity, FunctionEntity, Type, VariableEntity } from '../model';
import type { LambdaDetail } from '../names/details';
import { classOf, createField } from '../names/entities';
import type { Scope } from '../names/scope';
import { declaredHere, fail, poison, unsupported } from '../report';
import { requireComplete } from '../types/complete';
import { isVariableLength } from '../types/relations';
import { addressOf, make, materialize, rvalue, thisObject, variableAccess } from './build';
import { foldedValueOf } from './constants';
import { fieldAccess } from './members';

export function addCapture(
  closure: ClassEntity,
  lambda: LambdaDetail,
  key: VariableEntity | 'this',
  type: Type,
  value: Expression,
): FieldEntity {
  const field = createField(closure, key === 'this' ? 'this' : key.name, value.span, type);
  closure.fields.push(field);
  lambda.captures.set(key, field);
  lambda.initializers.push({ field, value });
  return field;
}

export function captureVariable(
  closure: ClassEntity,
  lambda: LambdaDetail,
  variable: VariableEntity,
  byReference: boolean,
  span: Span,
): FieldEntity {
  const { enclosing } = lambda;
  const source = reachVariable(enclosing, variable, span);
  if (byReference || source.type.kind === 'function')
    return addCapture(closure, lambda, variable, referenceTo(source.type), source);
  const type = variable.type.kind === 'reference' ? variable.type.target : variable.type;
  let value = poison(span);
  if (isVariableLength(type)) unsupported(enclosing, span, 'capturing a variable-length array by value');
  else if (requireComplete(enclosing, span, type))
    value =
      type.kind === 'array'
        ? copyArray(enclosing, type, source)
        : directInitialize(enclosing, type, [source], span);
  return addCapture(closure, lambda, variable, type, value);
}

export function captureThis(closure: ClassEntity, lambda: LambdaDetail, span: Span): FieldEntity {
  const value = reachThis(lambda.enclosing, span);
  return addCapture(closure, lambda, 'this', value.type, value);
}

function capturedField(scope: Scope, running: FunctionEntity, field: FieldEntity, span: Span): Expression {
  return fieldAccess(scope, thisObject(classType(field.parent, running.type.thisCv), span), field, span);
}

/** A variable as seen from here, which inside a lambda may mean capturing it. */
export function reachVariable(scope: Scope, variable: VariableEntity, span: Span): Expression {
  const { frame } = scope;
  const automatic = variable.storage === 'automatic' || variable.storage === 'parameter';
  if (!automatic || !frame || variable.parent === frame.function) return variableAccess(variable, span);
  const { lambda, function: running } = frame;
  const closure = classOf(running);
  const known = lambda?.captures.get(variable);
  if (known) return capturedField(scope, running, known, span);
  if (scope.checker.unevaluated) return variableAccess(variable, span);
  const constant = foldedValueOf(variable, span);
  if (constant) return { ...materialize(scope, constant), type: variable.type, category: 'lvalue' };
  if (lambda?.defaultCapture && closure && !closure.layout) {
    return capturedField(
      scope,
      running,
      captureVariable(closure, lambda, variable, lambda.defaultCapture === '&', span),
      span,
    );
  }
  if (variable.constexpr && variable.detail.initializer && variable.type.kind !== 'reference')
    return { ...materialize(scope, variable.detail.initializer), type: variable.type, category: 'lvalue' };
  const help = lambda
    ? `Add \`${variable.name}\` or \`&${variable.name}\` between the lambda's square brackets.`
    : 'Pass it in as an argument.';
  return fail(
    scope,
    span,
    'not-captured',
    `\`${variable.name}\` belongs to the enclosing function, and is not captured here`,
    { ...declaredHere(variable), help },
  );
}

/** `this`, which inside a lambda is the enclosing function's. */
export function reachThis(scope: Scope, span: Span): Expression {
  const { self, frame } = scope;
  if (!self)
    return fail(
      scope,
      span,
      'missing-object',
      '`this` can be used only inside a member function that is not `static`',
    );
  const closure = frame && classOf(frame.function);
  const lambda = frame?.lambda;
  let field = lambda?.captures.get('this');
  if (!lambda || !closure || (!field && scope.checker.unevaluated))
    return make({ kind: 'this' }, pointerTo(self), span);
  if (!field && lambda.defaultCapture && !closure.layout) field = captureThis(closure, lambda, span);
  if (!field)
    return fail(scope, span, 'not-captured', 'this lambda uses a member, but does not capture `this`', {
      help: "Add `this` between the lambda's square brackets.",
    });
  const value = capturedField(scope, frame.function, field, span);
  return field.type.kind === 'class' ? addressOf(value) : rvalue(value);
}
