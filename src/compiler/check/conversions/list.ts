import { isDerivedType } from '../classes/hierarchy';
import { constructorsOf } from '../classes/special-members';
import { convertScalar, make, materialize } from '../expressions/build';
import { resolveCall } from '../expressions/calls';
import { isPoisoned } from '../expressions/operand';
import type { Braced, Operand } from '../expressions/operand';
import { CONST, qualifiersOf, sizeOf, unqualified, withoutReference } from '../model';
import type { ArrayType, ClassEntity, ClassType, Expression, ExpressionOf, Type } from '../model';
import type { Scope } from '../names/scope';
import type { Callable } from '../names/symbols';
import { fail, poison, quote } from '../report';
import { patternOfFunction } from '../templates/functions';
import { requireComplete } from '../types/complete';
import { hasError, isIntegral, sameUnqualified } from '../types/relations';
import { initializeAggregate, isAggregate } from './aggregate';
import { construct, isExplicit } from './construct';
import { convertDirectly, copyInitialize, directInitialize, valueInitialize } from './initialize';
import { initializerListElement, makeInitializerList } from './initializer-list';
import type { Purpose } from './mismatch';
import { checkNarrowing } from './narrowing';
import { viableCandidates } from './overload';
import type { CallSite } from './overload';

export function isStringFor(operand: Operand, { element }: ArrayType): operand is ExpressionOf<'string'> {
  return (
    operand.kind === 'string' &&
    operand.type.kind === 'array' &&
    element.kind === 'integer' &&
    element.name !== 'bool' &&
    element.size === sizeOf(operand.type.element)
  );
}

export function stringInitializer(
  scope: Scope,
  type: ArrayType,
  { units, span }: ExpressionOf<'string'>,
): Expression {
  const length = type.length ?? units.length + 1;
  if (length > units.length) return make({ kind: 'string', units }, { ...type, length }, span);
  return fail(
    scope,
    span,
    'too-many-initializers',
    `this string needs ${units.length + 1} elements with its terminating zero, but the array has ${length}`,
  );
}

function takesInitializerList(constructor: Callable): boolean {
  const first = (
    constructor.kind === 'function' ? constructor.type : patternOfFunction(constructor)
  ).parameters.at(0);
  return first !== undefined && initializerListElement(withoutReference(first)) !== undefined;
}

/** The constructors that a list chooses among, and what it passes them: itself if one takes it whole, or else its elements. */
export function constructorCallFor(
  scope: Scope,
  entity: ClassEntity,
  list: Braced,
): { constructors: readonly Callable[]; site: CallSite } {
  const { items, span } = list;
  const constructors = constructorsOf(entity);
  const byElements = {
    constructors,
    site: { args: items, span, nestedList: items.length === 1 && items[0].kind === 'braced' },
  };
  if (items.length === 0 && viableCandidates(scope, constructors, byElements.site).length > 0)
    return byElements;
  const whole = { constructors: constructors.filter(takesInitializerList), site: { args: [list], span } };
  return viableCandidates(scope, whole.constructors, whole.site).length > 0 ? whole : byElements;
}

/** The only element, if it is an object that the list merely copies. */
export function soleObject({ items, designators }: Braced, type: Type): Expression | undefined {
  const [only] = items;
  return items.length === 1 &&
    !designators &&
    'type' in only &&
    (sameUnqualified(only.type, type) || isDerivedType(only.type, type))
    ? only
    : undefined;
}

function initializeClass(
  scope: Scope,
  type: ClassType,
  list: Braced,
  direct: boolean,
  purpose: Purpose,
): Expression {
  const { span, items } = list;
  const { entity } = type;
  if (!requireComplete(scope, span, type) || entity.detail.broken) return poison(span);
  const element = initializerListElement(type);
  const copied = soleObject(list, type);
  if (copied && (element || isAggregate(type)))
    return direct
      ? directInitialize(scope, type, [copied], span)
      : copyInitialize(scope, type, copied, purpose);
  if (element)
    return makeInitializerList(
      scope,
      type,
      element,
      items.map((item) => initializeElement(scope, element, item)),
      span,
    );
  if (isAggregate(type)) return initializeAggregate(scope, type, list);
  if (list.designators)
    return fail(
      scope,
      span,
      'invalid-designator',
      `${quote(type)} has constructors or private members, so its fields cannot be named in a list`,
    );
  const { constructors, site } = constructorCallFor(scope, entity, list);
  if (copied?.category === 'prvalue' && site.args === items && sameUnqualified(copied.type, type))
    return copied;
  const chosen = resolveCall(scope, entity.name, constructors, site);
  if (!chosen) return poison(span);
  if (!direct && isExplicit(chosen.function)) {
    return fail(
      scope,
      span,
      'cannot-convert',
      `this constructor of ${quote(type)} is \`explicit\`, so a bare list cannot call it`,
      { help: `Write \`${entity.name}{...}\`.` },
    );
  }
  if (site.args === items)
    chosen.function.type.parameters
      .slice(0, items.length)
      .forEach((parameter, index) => checkNarrowing(scope, items[index], parameter));
  return construct(scope, entity, chosen, span, { value: items.length === 0, braced: true });
}

export function initializeElement(scope: Scope, type: Type, item: Operand, name?: string): Expression {
  checkNarrowing(scope, item, type);
  return copyInitialize(scope, type, item, { action: 'initialize', name });
}

/** `T x{...}` if `direct`, or else `T x = {...}`. */
export function listInitialize(
  scope: Scope,
  type: Type,
  list: Braced,
  direct: boolean,
  purpose: Purpose,
): Expression {
  const { items, span } = list;
  const [first] = items;
  if (hasError(type) || isPoisoned(list)) return poison(span);
  if (type.kind === 'reference') {
    const { target } = type;
    const bound = soleObject(list, target);
    if (bound) return copyInitialize(scope, type, bound, purpose);
    if (!type.rvalue && qualifiersOf(target) !== CONST)
      return fail(
        scope,
        span,
        'cannot-convert',
        `${quote(type)} cannot refer to the temporary that a list makes`,
      );
    return materialize(scope, listInitialize(scope, target, list, direct, purpose));
  }
  if (type.kind === 'class') return initializeClass(scope, { ...type, cv: 0 }, list, direct, purpose);
  if (type.kind === 'array')
    return items.length === 1 && isStringFor(first, type)
      ? stringInitializer(scope, type, first)
      : initializeAggregate(scope, type, list);
  if (items.length === 0) return valueInitialize(scope, type, span);
  if (items.length > 1)
    return fail(
      scope,
      items[1].span,
      'too-many-initializers',
      `${quote(type)} holds one value, but this list has ${items.length}`,
    );
  if (direct && type.kind === 'enum' && type.entity.fixed && 'type' in first && isIntegral(first.type))
    return convertScalar(first, unqualified(type));
  checkNarrowing(scope, first, type);
  return direct ? convertDirectly(scope, first, type, purpose) : copyInitialize(scope, type, first, purpose);
}
