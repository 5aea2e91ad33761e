import type { Span } from '../../../ir/span';
import { decay, integer, make, materialize } from '../expressions/build';
import { CONST, qualified, UNSIGNED_LONG } from '../model';
import type { ClassType, Expression, TemplateArgument, Type } from '../model';
import { lookupLibrary } from '../names/lookup';
import type { Scope } from '../names/scope';
import { isType } from '../names/symbols';
import { failType, poison } from '../report';
import { instantiateType } from '../templates/instances';
import { requireComplete } from '../types/complete';

const NAME = 'initializer_list';

/** The `T` of a `std::initializer_list<T>`, or of a pattern for one. */
export function initializerListElement(type: Type): Type | undefined {
  let args: readonly TemplateArgument[] | undefined;
  if (type.kind === 'class' && type.entity.name === NAME && type.entity.library)
    args = type.entity.templateArguments;
  if (
    type.kind === 'dependent' &&
    type.pattern.form === 'instance' &&
    'name' in type.pattern.head &&
    type.pattern.head.name === NAME
  )
    args = type.pattern.args;
  return args?.find(isType);
}

export function initializerListOf(scope: Scope, element: Type, span: Span): Type {
  const template = lookupLibrary(scope, `std::${NAME}`).find((each) => each.kind === 'class-template');
  if (template) return instantiateType(scope, template, [element], span);
  return failType(scope, span, 'unknown-type', `a braced list here needs \`std::${NAME}\``, {
    help: `Add \`#include <${NAME}>\`.`,
  });
}

export function makeInitializerList(
  scope: Scope,
  type: ClassType,
  element: Type,
  elements: readonly Expression[],
  span: Span,
): Expression {
  if (!requireComplete(scope, span, type)) return poison(span);
  if (elements.length === 0) return make({ kind: 'zero' }, type, span);
  const array = make(
    { kind: 'array', elements },
    { kind: 'array', cv: 0, element: qualified(element, CONST), length: elements.length },
    span,
  );
  const [first, count] = type.entity.fields;
  const fields = [
    { field: first, value: decay(materialize(scope, array)) },
    { field: count, value: integer(BigInt(elements.length), UNSIGNED_LONG, span) },
  ];
  return make({ kind: 'record', bases: [], fields }, type, span);
}
