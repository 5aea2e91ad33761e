import type { Span } from '../../../ir/span';
import { completeClass } from '../classes/complete';
import { abstractMemberOf } from '../classes/virtuals';
import { innermostElement } from '../model';
import type { Type } from '../model';
import type { Scope } from '../names/scope';
import { error, quote } from '../report';

export function isComplete(type: Type): boolean {
  if (type.kind === 'class') return completeClass(type.entity);
  if (type.kind === 'array')
    return (type.length !== undefined || type.runtimeLength !== undefined) && isComplete(type.element);
  return type.kind !== 'void' && type.kind !== 'error' && type.kind !== 'dependent';
}

/** Reports a type whose size is unknown. */
export function requireComplete(scope: Scope, span: Span, type: Type): boolean {
  if (isComplete(type)) return true;
  const element = innermostElement(type);
  if (element.kind === 'error') return false;
  if (element.kind === 'dependent') {
    error(scope, span, 'invalid-auto', '`auto` needs an initialiser to take its type from');
  } else if (element.kind === 'class' && !element.entity.layout) {
    const { entity } = element;
    const help =
      entity.detail.state === 'completing'
        ? 'A class cannot hold itself. Use a pointer instead.'
        : entity.library
          ? 'Include the header that defines it.'
          : 'Move its definition above this line.';
    error(scope, span, 'incomplete-type', `${quote(element)} is not defined yet, so its size is unknown`, {
      help,
    });
  } else {
    error(
      scope,
      span,
      'incomplete-type',
      `the size of ${quote(type)} is unknown`,
      type.kind === 'array' ? { help: 'Give the array a length, or an initialiser to count.' } : {},
    );
  }
  return false;
}

/** Reports a type of which no object can be made. */
export function requireConcrete(scope: Scope, span: Span, type: Type): boolean {
  if (!requireComplete(scope, span, type)) return false;
  const element = innermostElement(type);
  const pure = element.kind === 'class' ? abstractMemberOf(element.entity) : undefined;
  if (!pure) return true;
  error(scope, span, 'abstract-class', `${quote(element)} is abstract, so no object of it can be made`, {
    notes: [{ text: `\`${pure.name}\` is pure virtual, and nothing overrides it.`, span: pure.span }],
  });
  return false;
}
