import { BOOL, isScalar, unqualified, withoutReference } from '../model';
import type { Expression, Type } from '../model';
import type { Scope } from '../names/scope';
import { deduceResult } from '../statements/body';
import { decayed, sameType } from '../types/relations';
import { conversionFunctionsOf, findConversion } from './implicit';
import { convertDirectly } from './initialize';

/** As the condition of an `if`, where an explicit `operator bool` counts. */
export function toBool(scope: Scope, value: Expression): Expression {
  return convertDirectly(scope, value, BOOL, { action: 'test' });
}

/** The built-in types that a class converts to implicitly. */
export function scalarTypesOf(scope: Scope, { type, span }: Expression): Type[] {
  if (type.kind !== 'class') return [];
  const results = conversionFunctionsOf(type.entity)
    .flatMap((each) =>
      each.kind === 'function' && !each.detail.explicit
        ? [decayed(withoutReference(deduceResult(scope, each, span)))]
        : [],
    )
    .filter(isScalar);
  return results.filter((result, index) => results.findIndex((other) => sameType(other, result)) === index);
}

/** Converts an object to its one built-in type that `accepts`. Anything else stays as it is. */
export function toScalar(
  scope: Scope,
  value: Expression,
  accepts: (type: Type) => boolean = isScalar,
): Expression {
  const types = scalarTypesOf(scope, value).filter(accepts);
  return (
    (types.length === 1 ? findConversion(scope, value, unqualified(types[0]))?.apply() : undefined) ?? value
  );
}
