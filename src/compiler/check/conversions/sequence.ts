import { qualifiersOf } from '../model';
import type { Expression, FunctionEntity, Qualifiers, Type } from '../model';
import { sameUnqualified } from '../types/relations';

export const EXACT = 0;
export const PROMOTION = 1;
export const CONVERSION = 2;
export const USER_DEFINED = 3;
export const ELLIPSIS = 4;

/** One way to turn an operand into a parameter's type: what ranks it, and how to carry it out. */
export interface Sequence {
  readonly rank: number;
  readonly apply: () => Expression;
  /** Within a rank, less is better: the steps to a base class, or more for `void *` and then `bool`. */
  readonly distance?: number;
  /** Qualifiers that a pointer's target gains. */
  readonly added?: Qualifiers;
  readonly binding?: { readonly rvalue: boolean; readonly target: Type; readonly ignoresCategory?: boolean };
  /** The function of a user-defined conversion, and what follows it. */
  readonly via?: FunctionEntity;
  readonly second?: Sequence;
  /** Makes a `std::initializer_list`, which beats any other use of a list. */
  readonly initializerList?: boolean;
  /** For the object of a static member, which is neither better nor worse than any other. */
  readonly neutral?: boolean;
}

function compareQualifiers(a: Qualifiers, b: Qualifiers): number {
  return a === b ? 0 : (a & b) === a ? 1 : (a & b) === b ? -1 : 0;
}

/** Positive if `a` is the better, and 0 if neither is. */
export function compareSequences(a: Sequence, b: Sequence): number {
  if (a.neutral || b.neutral) return 0;
  if (a.initializerList !== b.initializerList) return a.initializerList ? 1 : -1;
  if (a.rank !== b.rank) return b.rank - a.rank;
  if (a.rank === USER_DEFINED)
    return a.via === b.via && a.second && b.second ? compareSequences(a.second, b.second) : 0;
  const order = (b.distance ?? 0) - (a.distance ?? 0) || compareQualifiers(a.added ?? 0, b.added ?? 0);
  if (order !== 0 || !a.binding || !b.binding) return order;
  const { binding: first } = a;
  const { binding: second } = b;
  if (first.rvalue !== second.rvalue && !first.ignoresCategory && !second.ignoresCategory) {
    return first.rvalue === (first.target.kind !== 'function') ? 1 : -1;
  }
  return sameUnqualified(first.target, second.target)
    ? compareQualifiers(qualifiersOf(first.target), qualifiersOf(second.target))
    : 0;
}
