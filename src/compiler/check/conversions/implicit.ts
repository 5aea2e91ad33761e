import { allBases, isDerivedType } from '../classes/hierarchy';
import { constructorsOf } from '../classes/special-members';
import { asXvalue, isBitField, materialize } from '../expressions/build';
import { buildCall, resultOf } from '../expressions/calls';
import { offerPointerConversion } from '../expressions/lambda';
import type { Operand } from '../expressions/operand';
import { designate, selectByType, soleFunction } from '../expressions/overload-set';
import { CONST, qualified, qualifiersOf, unqualified, withoutReference } from '../model';
import type { ClassEntity, ClassType, Expression, FunctionEntity, ReferenceType, Type } from '../model';
import { declaredIn } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONVERSION as CONVERSION_KEY, isCallable } from '../names/symbols';
import type { Callable } from '../names/symbols';
import { fail, poison, quote } from '../report';
import { deduceResult } from '../statements/body';
import { specializeForConversion } from '../templates/functions';
import { isComplete } from '../types/complete';
import { hasError, sameUnqualified } from '../types/relations';
import { construct, copyObject, isExplicit } from './construct';
import { listConversion } from './list-conversion';
import { candidateFor, chooseBest, viableCandidates } from './overload';
import type { Candidate } from './overload';
import { CONVERSION, EXACT, USER_DEFINED } from './sequence';
import type { Sequence } from './sequence';
import { distanceToBase, standardConversion, toBase } from './standard';

/** Which user-defined conversions may take part. `explicit` is for direct initialisation. */
export type UserConversions = 'none' | 'implicit' | 'explicit';

/** How an operand converts implicitly to a type, if it does. */
export function findConversion(
  scope: Scope,
  operand: Operand,
  target: Type,
  user: UserConversions = 'implicit',
): Sequence | undefined {
  if (operand.kind === 'braced') return listConversion(scope, operand, target, user);
  if (operand.kind === 'overloads') {
    const wanted = withoutReference(target);
    const signature = wanted.kind === 'pointer' || wanted.kind === 'member-pointer' ? wanted.target : wanted;
    const chosen = signature.kind === 'function' ? selectByType(operand, signature) : soleFunction(operand);
    const trial = chosen && findConversion(scope, designate(scope, operand, chosen, false), target, user);
    return (
      trial && {
        ...trial,
        apply: () =>
          (findConversion(scope, designate(scope, operand, chosen, true), target, user) ?? trial).apply(),
      }
    );
  }
  if (operand.type.kind === 'error' || hasError(target))
    return { rank: EXACT, apply: () => poison(operand.span) };
  if (target.kind === 'reference') return bindReference(scope, operand, target, user);
  if (target.kind === 'class') {
    if (sameUnqualified(operand.type, target))
      return { rank: EXACT, apply: () => copyObject(scope, target.entity, operand) };
    if (isDerivedType(operand.type, target))
      return {
        rank: CONVERSION,
        distance: distanceToBase(operand.type, target),
        apply: () => copyObject(scope, target.entity, operand),
      };
  } else if (operand.type.kind !== 'class') {
    return standardConversion(scope, operand, target);
  }
  return user === 'none' ? undefined : userConversion(scope, operand, unqualified(target), user);
}

function bindReference(
  scope: Scope,
  value: Expression,
  reference: ReferenceType,
  user: UserConversions,
): Sequence | undefined {
  const { target, rvalue } = reference;
  const binding = { rvalue, target };
  const same = sameUnqualified(value.type, target);
  const related = same || isDerivedType(value.type, target);
  const keepsQualifiers = (qualifiersOf(value.type) & ~qualifiersOf(target)) === 0;
  const takesRvalues = rvalue || qualifiersOf(target) === CONST;
  const fitsCategory = target.kind === 'function' || (value.category === 'lvalue' ? !rvalue : takesRvalues);
  if (related && !(keepsQualifiers && fitsCategory)) return undefined;
  if (related && !isBitField(value)) {
    const apply = () => toBase(scope, materialize(scope, value), target);
    return same
      ? { rank: EXACT, binding, apply }
      : { rank: CONVERSION, distance: distanceToBase(value.type, target), binding, apply };
  }
  if (value.type.kind === 'class' && user !== 'none') {
    const direct = chooseUserConversion(
      scope,
      value,
      reference,
      conversionCandidates(scope, value, reference, user),
    );
    if (direct) return direct;
  }
  const inner =
    takesRvalues && target.kind !== 'function' && target.kind !== 'array'
      ? findConversion(scope, value, unqualified(target), user)
      : undefined;
  return inner && bindTemporary(scope, inner, reference);
}

export function bindTemporary(scope: Scope, inner: Sequence, { target, rvalue }: ReferenceType): Sequence {
  const binding = { rvalue, target };
  const apply = () => {
    const value = materialize(scope, inner.apply());
    return value.kind === 'temporary'
      ? { ...value, type: qualified(value.type, qualifiersOf(target)) }
      : asXvalue(value);
  };
  return inner.rank === USER_DEFINED && !inner.initializerList
    ? { ...inner, second: { rank: EXACT, ...inner.second, binding, apply }, apply }
    : { ...inner, binding, apply };
}

/** A class's conversion functions, without those that a derived class hides. */
export function conversionFunctionsOf(entity: ClassEntity): Callable[] {
  if (!isComplete({ kind: 'class', cv: 0, entity })) return [];
  const found: Callable[] = [];
  for (const each of [entity, ...allBases(entity)]) {
    found.push(
      ...declaredIn(each.scope, CONVERSION_KEY)
        .filter(isCallable)
        .filter(({ name }) => !found.some((nearer) => nearer.name === name)),
    );
  }
  return found;
}

function conversionCandidates(
  scope: Scope,
  value: Expression,
  target: Type,
  user: UserConversions,
): Candidate[] {
  if (value.type.kind !== 'class') return [];
  const { span } = value;
  if (value.type.entity.closure) offerPointerConversion(value.type.entity, target);
  return conversionFunctionsOf(value.type.entity).flatMap((callable) => {
    if (isExplicit(callable) && user !== 'explicit') return [];
    const entity = callable.kind === 'function' ? callable : specializeForConversion(callable, target, span);
    if (!entity) return [];
    const result = resultOf(deduceResult(scope, entity, span), span);
    const wanted = withoutReference(target);
    const related = sameUnqualified(result.type, wanted) || isDerivedType(result.type, wanted);
    const needsRelated =
      target.kind === 'reference' ||
      wanted.kind === 'class' ||
      (isExplicit(callable) && wanted.kind !== 'pointer');
    const second = related || !needsRelated ? findConversion(scope, result, target, 'none') : undefined;
    const candidate = second && candidateFor(scope, entity, { object: value, args: [], span });
    return !candidate || typeof candidate === 'function' ? [] : [{ ...candidate, second }];
  });
}

function convertingConstructors(scope: Scope, value: Expression, target: ClassType): Candidate[] {
  const constructors = constructorsOf(target.entity).filter((each) => !isExplicit(each));
  return viableCandidates(scope, constructors, { args: [value], span: value.span, noUserConversion: true });
}

function userConversion(
  scope: Scope,
  value: Expression,
  target: Type,
  user: UserConversions,
): Sequence | undefined {
  const constructors =
    target.kind === 'class' && isComplete(target) ? convertingConstructors(scope, value, target) : [];
  return chooseUserConversion(scope, value, target, [
    ...constructors,
    ...conversionCandidates(scope, value, target, user),
  ]);
}

function chooseUserConversion(
  scope: Scope,
  value: Expression,
  target: Type,
  candidates: readonly Candidate[],
): Sequence | undefined {
  const best = chooseBest(candidates);
  const { span } = value;
  if (best.length === 0) return undefined;
  if (best.length > 1) {
    const notes = best.map(({ function: entity }: { function: FunctionEntity }) => ({
      text: `\`${entity.name}\` could do it.`,
      span: entity.span,
    }));
    const apply = () =>
      fail(
        scope,
        span,
        'ambiguous-conversion',
        `there is more than one way to convert ${quote(value.type)} to ${quote(target)}`,
        { notes, help: 'Convert it explicitly.' },
      );
    return { rank: USER_DEFINED, apply };
  }
  const [chosen] = best;
  const apply = () => {
    if (target.kind === 'class' && chosen.function.role === 'constructor')
      return construct(scope, target.entity, chosen, span);
    const result = buildCall(scope, chosen, { object: value, args: [], span });
    return findConversion(scope, result, target, 'none')?.apply() ?? poison(span);
  };
  return { rank: USER_DEFINED, via: chosen.function, second: chosen.second, apply };
}
