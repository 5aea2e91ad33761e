import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { attempt, unevaluated } from '../checker';
import { derivesFrom } from '../classes/hierarchy';
import {
  constructorsOf,
  declaredDestructor,
  partsOf,
  useDestructor,
  verdictOf,
} from '../classes/special-members';
import { abstractMemberOf, isPolymorphic } from '../classes/virtuals';
import { isAggregate } from '../conversions/aggregate';
import { copyInitialize, directInitialize } from '../conversions/initialize';
import { innermostElement, isScalar, layoutOf, referenceTo } from '../model';
import type { ClassEntity, Expression, FunctionEntity, Type } from '../model';
import { childrenOf, isExpression } from '../model/walk';
import { globalScope } from '../names/lookup';
import { declaredIn } from '../names/scope';
import type { Scope } from '../names/scope';
import { fail, poison, unsupported } from '../report';
import { expandPack } from '../templates/packs';
import { isComplete } from '../types/complete';
import { hasError, sameType } from '../types/relations';
import { resolveTypeId } from '../types/resolve';
import { checkAssignment } from './assignment';
import { boolean } from './build';
import { resultOf } from './calls';
import { checkExpression } from './expression';
import { isPoisoned } from './operand';

function specialMembersOf(entity: ClassEntity): FunctionEntity[] {
  return [...constructorsOf(entity), ...declaredIn(entity.scope, 'operator='), declaredDestructor(entity)]
    .filter((each) => each?.kind === 'function')
    .filter(({ detail }) => detail.special);
}

function isTriviallyCopyable(entity: ClassEntity): boolean {
  return specialMembersOf(entity).every(
    (each) => each.detail.special === 'default-constructor' || verdictOf(each) !== 'nontrivial',
  );
}

function isTrivial(entity: ClassEntity): boolean {
  return (
    isTriviallyCopyable(entity) &&
    specialMembersOf(entity).some(
      (each) => each.detail.special === 'default-constructor' && verdictOf(each) === 'trivial',
    )
  );
}

function hasStandardLayout(entity: ClassEntity): boolean {
  const { fields, bases } = entity;
  const holders = bases.filter((base) => !layoutOf(base.entity).empty).length + Number(fields.length > 0);
  return (
    !layoutOf(entity).dynamic &&
    holders <= 1 &&
    fields.every(({ access, type }) => access === fields[0].access && type.kind !== 'reference') &&
    partsOf(entity).every(hasStandardLayout)
  );
}

const ofClass = (test: (entity: ClassEntity) => boolean) => (type: Type) =>
  type.kind === 'class' && isComplete(type) && test(type.entity);
const ofElements = (test: (entity: ClassEntity) => boolean) => (type: Type) =>
  isScalar(innermostElement(type)) || ofClass(test)(innermostElement(type));

const PROPERTIES: Readonly<Record<string, ((type: Type, other: Type) => boolean) | undefined>> = {
  __is_class: (type) => type.kind === 'class' && type.entity.key !== 'union',
  __is_union: (type) => type.kind === 'class' && type.entity.key === 'union',
  __is_enum: (type) => type.kind === 'enum',
  __is_same: (a, b) => sameType(a, b),
  __is_base_of: (base, derived) =>
    base.kind === 'class' &&
    derived.kind === 'class' &&
    base.entity.key !== 'union' &&
    (base.entity === derived.entity || derivesFrom(derived.entity, base.entity)),
  __is_aggregate: (type) => isAggregate(type),
  __is_empty: ofClass((entity) => entity.key !== 'union' && layoutOf(entity).empty),
  __is_polymorphic: ofClass((entity) => isPolymorphic(entity)),
  __is_abstract: ofClass((entity) => abstractMemberOf(entity) !== undefined),
  __is_final: ofClass((entity) => entity.detail.final),
  __has_virtual_destructor: ofClass((entity) => declaredDestructor(entity)?.detail.virtual ?? false),
  __is_trivial: ofElements(isTrivial),
  __is_trivially_copyable: ofElements(isTriviallyCopyable),
  __is_standard_layout: ofElements(hasStandardLayout),
  __is_pod: ofElements((entity) => isTrivial(entity) && hasStandardLayout(entity)),
  __has_trivial_destructor: (type) =>
    type.kind === 'reference' ||
    ofElements((entity) =>
      specialMembersOf(entity).every((each) => each.role !== 'destructor' || verdictOf(each) === 'trivial'),
    )(type),
};

function someCall(value: Expression, test: (callee: FunctionEntity | undefined) => boolean): boolean {
  if ((value.kind === 'call' || value.kind === 'construct') && test(value.function)) return true;
  if (value.kind === 'new' && test(value.allocator)) return true;
  if ((value.kind === 'indirect-call' || value.kind === 'throw') && test(undefined)) return true;
  return childrenOf(value).some((child) => child && isExpression(child) && someCall(child, test));
}

function mayThrow(value: Expression): boolean {
  return someCall(value, (callee) => !callee?.noexcept && !callee?.externC);
}

/** Tries an operation out on imaginary values, from a place with no special access. */
function tryOperation(
  scope: Scope,
  operation: string,
  [first, ...rest]: readonly Type[],
  span: Span,
): Expression | undefined {
  const outside = globalScope(scope);
  const declval = (type: Type) => resultOf(referenceTo(type, true), span);
  if ([first, ...rest].some(({ kind }) => kind === 'void')) return undefined;
  const { result, failure } = attempt(scope.checker, () => {
    if (operation === 'assignable')
      return checkAssignment(outside, '=', declval(first), declval(rest[0] ?? first), span, span);
    if (operation === 'convertible')
      return copyInitialize(outside, rest[0] ?? first, declval(first), { action: 'initialize' });
    if (!isComplete(first) || (first.kind === 'class' && abstractMemberOf(first.entity))) return poison(span);
    useDestructor(outside, first, span);
    return directInitialize(outside, first, rest.map(declval), span);
  });
  return failure || isPoisoned(result) ? undefined : result;
}

export function checkTrait(scope: Scope, { trait, arguments: nodes, span }: ast.TypeTrait): Expression {
  const types = nodes.flatMap(({ type, pack }) =>
    pack ? expandPack(scope, type, (inner) => resolveTypeId(inner, type)) : [resolveTypeId(scope, type)],
  );
  if (types.some(hasError)) return poison(span);
  if (types.length === 0) return fail(scope, span, 'wrong-argument-count', `\`${trait}\` needs a type`);
  const property = PROPERTIES[trait];
  if (property) return boolean(property(types[0], types.at(1) ?? types[0]), span);
  const [, manner, operation] =
    /^__is_(trivially_|nothrow_|)(constructible|assignable|convertible)$/.exec(trait) ?? [];
  if (!operation) return unsupported(scope, span, `\`${trait}\``);
  const value = tryOperation(scope, operation, types, span);
  return boolean(
    value !== undefined &&
      (manner === '' || !(manner === 'nothrow_' ? mayThrow(value) : someCall(value, () => true))),
    span,
  );
}

export function checkNoexcept(scope: Scope, { operand, span }: ast.Noexcept): Expression {
  const value = unevaluated(scope.checker, () => checkExpression(scope, operand));
  return isPoisoned(value) ? value : boolean(!mayThrow(value), span);
}
