import type { Span } from '../../../ir/span';
import { inheritedConstructor } from '../classes/memberwise';
import { constructorsOf, verdictOf } from '../classes/special-members';
import { make } from '../expressions/build';
import { convertArguments, mayCall, resolveCall } from '../expressions/calls';
import type { Operand } from '../expressions/operand';
import { useFunction } from '../expressions/use';
import { classType } from '../model';
import type { ClassEntity, Expression, FunctionEntity } from '../model';
import type { Scope } from '../names/scope';
import type { Callable } from '../names/symbols';
import { poison } from '../report';
import { requireComplete } from '../types/complete';
import { candidateFor } from './overload';
import type { Candidate } from './overload';

export function isExplicit(callable: Callable): boolean {
  return callable.kind === 'function'
    ? callable.detail.explicit
    : callable.declaration.node.specifiers.keywords.has('explicit');
}

interface Manner {
  /** Value-initialisation, which first zeroes an object whose constructor the student did not write. */
  readonly value?: boolean;
  readonly braced?: boolean;
}

/** Makes an object with the constructor that overload resolution chose. */
export function construct(
  scope: Scope,
  entity: ClassEntity,
  chosen: Candidate,
  span: Span,
  manner: Manner = {},
): Expression {
  const type = classType(entity);
  const declared = chosen.function;
  if (!mayCall(scope, declared, span, entity)) return poison(span);
  const args = convertArguments(scope, chosen, span);
  if (args.some(({ kind }) => kind === 'error')) return poison(span);
  if (declared.parent === entity && verdictOf(declared) === 'trivial') {
    const [source] = args;
    if (args.length === 0) return make({ kind: manner.value ? 'zero' : 'uninitialized' }, type, span);
    return make({ kind: 'load', operand: source }, type, source.span);
  }
  const constructor = declared.parent === entity ? declared : inheritedConstructor(entity, declared);
  useFunction(scope, constructor, span);
  const zeroed = (manner.value ?? false) && declared.detail.defaulted;
  return make(
    { kind: 'construct', function: constructor, args, zeroed, braced: manner.braced ?? false },
    type,
    span,
  );
}

export function constructFrom(
  scope: Scope,
  entity: ClassEntity,
  args: readonly Operand[],
  span: Span,
  manner?: Manner,
  constructors = constructorsOf(entity),
): Expression {
  if (!requireComplete(scope, span, classType(entity)) || entity.detail.broken) return poison(span);
  const chosen = resolveCall(scope, entity.name, constructors, { args, span });
  return chosen ? construct(scope, entity, chosen, span, manner) : poison(span);
}

export function constructWith(
  scope: Scope,
  entity: ClassEntity,
  constructor: FunctionEntity,
  args: readonly Expression[],
  span: Span,
): Expression {
  const candidate = candidateFor(scope, constructor, { args, span });
  return typeof candidate === 'function' ? poison(span) : construct(scope, entity, candidate, span);
}

/** Copies or moves an object of this class or a derived one. A prvalue of this class needs neither. */
export function copyObject(scope: Scope, entity: ClassEntity, source: Expression): Expression {
  if (source.category === 'prvalue' && source.type.kind === 'class' && source.type.entity === entity)
    return source;
  return constructFrom(
    scope,
    entity,
    [source],
    source.span,
    {},
    constructorsOf(entity).filter((each) => !isExplicit(each)),
  );
}
