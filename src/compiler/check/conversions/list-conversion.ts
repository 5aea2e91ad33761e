import { succeeds } from '../checker';
import type { Braced } from '../expressions/operand';
import { CONST, qualifiersOf, unqualified } from '../model';
import type { Type } from '../model';
import type { Scope } from '../names/scope';
import { isComplete } from '../types/complete';
import { isAggregate } from './aggregate';
import { bindTemporary, findConversion } from './implicit';
import type { UserConversions } from './implicit';
import { initializerListElement } from './initializer-list';
import { constructorCallFor, isStringFor, listInitialize, soleObject } from './list';
import { chooseBest, viableCandidates } from './overload';
import { compareSequences, EXACT, USER_DEFINED } from './sequence';
import type { Sequence } from './sequence';

/** The worst conversion that any element needs. */
function worstElement(
  scope: Scope,
  { items }: Braced,
  element: Type,
): Pick<Sequence, 'rank' | 'distance'> | undefined {
  let worst: Sequence | undefined;
  for (const item of items) {
    const sequence = findConversion(scope, item, element);
    if (!sequence) return undefined;
    if (!worst || compareSequences(sequence, worst) < 0) worst = sequence;
  }
  return { rank: worst?.rank ?? EXACT, distance: worst?.distance };
}

/** Ranks a braced list as an argument. */
export function listConversion(
  scope: Scope,
  list: Braced,
  target: Type,
  user: UserConversions,
): Sequence | undefined {
  const { items } = list;
  if (target.kind === 'reference') {
    const bound = soleObject(list, target.target);
    if (bound && target.target.kind !== 'class') return findConversion(scope, bound, target, user);
    const inner =
      target.rvalue || qualifiersOf(target.target) === CONST
        ? listConversion(scope, list, unqualified(target.target), user)
        : undefined;
    return inner ? bindTemporary(scope, inner, target) : bound && findConversion(scope, bound, target, user);
  }
  const apply = () => listInitialize(scope, target, list, false, { action: 'initialize' });
  const element = initializerListElement(target);
  if (element) {
    const worst = worstElement(scope, list, element);
    return worst && { ...worst, initializerList: true, apply };
  }
  if (target.kind === 'array') {
    const worst =
      items.length === 1 && isStringFor(items[0], target)
        ? { rank: EXACT }
        : items.length <= (target.length ?? Infinity)
          ? worstElement(scope, list, target.element)
          : undefined;
    return worst && { ...worst, apply };
  }
  if (target.kind !== 'class') {
    if (items.length === 0) return { rank: EXACT, apply };
    const only =
      items.length === 1 && items[0].kind !== 'braced'
        ? findConversion(scope, items[0], target, user)
        : undefined;
    return only && { ...only, apply };
  }
  const copied = soleObject(list, target);
  const copy = copied && findConversion(scope, copied, target, user);
  if (copy) return { ...copy, apply };
  if (user === 'none' || !isComplete(target)) return undefined;
  if (isAggregate(target)) return succeeds(scope.checker, apply) ? { rank: USER_DEFINED, apply } : undefined;
  const { constructors, site } = constructorCallFor(scope, target.entity, list);
  const best = chooseBest(viableCandidates(scope, constructors, site));
  return best.length === 0 ? undefined : { rank: USER_DEFINED, via: best[0].function, apply };
}
