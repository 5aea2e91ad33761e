import type { Span } from '../../../ir/span';
import { scalarTypesOf } from '../conversions/contextual';
import { chooseBest, viableCandidates } from '../conversions/overload';
import type { CallSite, Candidate } from '../conversions/overload';
import { USER_DEFINED } from '../conversions/sequence';
import { withoutReference } from '../model';
import type { Expression, Type } from '../model';
import { lookupByArguments, lookupMember, lookupUnqualified } from '../names/lookup';
import { inLibrary } from '../names/scope';
import type { Scope } from '../names/scope';
import { isCallable, operatorKey } from '../names/symbols';
import { fail, noteOrigin, poison, quote } from '../report';
import { isComplete } from '../types/complete';
import { isArithmetic, sameUnqualified } from '../types/relations';
import { reportAmbiguity } from './call-errors';
import { buildCall, callCandidates } from './calls';
import type { Operand } from './operand';

const MEMBER_ONLY = new Set(['=', '[]', '()', '->']);

const ON_NUMBERS = /^(?:[-+*/<>]|[<>=!]=)$/;

function isObject(operand: Operand): operand is Expression {
  return 'type' in operand && operand.type.kind === 'class';
}

/** With no object among the operands, a function counts only if it takes an enumeration as it is. */
function takesEnumeration({ function: entity }: Candidate, operands: readonly Operand[]): boolean {
  return operands.some(
    (operand, index) =>
      'type' in operand &&
      operand.type.kind === 'enum' &&
      sameUnqualified(operand.type, withoutReference(entity.type.parameters[index])),
  );
}

/** The built-in operator wins where every object would have to be converted anyway, and converts to a built-in type. */
function losesToBuiltin(scope: Scope, { conversions }: Candidate, operands: readonly Operand[]): boolean {
  const objects = operands.flatMap((operand, index) =>
    'type' in operand && operand.type.kind === 'class' ? [{ operand, index }] : [],
  );
  const converts =
    objects.length > 0 &&
    objects.every(
      ({ operand, index }) =>
        conversions[index].rank === USER_DEFINED && scalarTypesOf(scope, operand).length === 1,
    );
  return converts && operands.every((operand) => 'type' in operand);
}

/** As in `half * 2.0f`: the function would convert the number, and the built-in operator the object. */
function tiesWithBuiltin(scope: Scope, { conversions }: Candidate, operands: readonly Operand[]): boolean {
  const convertsNumber = (operand: Operand, index: number) =>
    'type' in operand && isArithmetic(operand.type) && conversions[index].rank === USER_DEFINED;
  const becomesNumber = (operand: Operand, index: number) =>
    'type' in operand &&
    conversions[index].rank < USER_DEFINED &&
    scalarTypesOf(scope, operand).some(isArithmetic);
  return operands.some(convertsNumber) && operands.some(becomesNumber);
}

export function failMixedOperands(scope: Scope, operator: string, object: Type, at: Span): Expression {
  return fail(
    scope,
    at,
    'ambiguous-call',
    `\`${operator}\` could convert this ${quote(object)} and the number in more than one way`,
    {
      help: 'Cast one side, so that both have the same type.',
    },
  );
}

/** Calls the student's or the library's operator. Undefined means that the built-in one applies, if any does. */
export function overloadedOperator(
  scope: Scope,
  operator: string,
  operands: readonly [Expression, ...Operand[]],
  span: Span,
  at: Span,
): Expression | undefined {
  if (!operands.some((operand) => 'type' in operand && 'entity' in operand.type)) return undefined;
  const name = operatorKey(operator);
  const [object, ...rest] = operands;
  const { type } = object;
  const members =
    type.kind === 'class' && (isComplete(type) || type.entity.detail.state === 'completing')
      ? lookupMember(type.entity, { name }).filter(isCallable)
      : [];
  const asMember: CallSite = { object, args: rest, span, at, operator };
  if (MEMBER_ONLY.has(operator))
    return members.length > 0 ? callCandidates(scope, name, members, asMember) : undefined;
  noteOrigin(scope, span);
  const asFree: CallSite = { args: operands, span, at, operator };
  const visible = lookupUnqualified(scope, {
    name,
    fromLibrary: inLibrary(scope, at),
    skipClasses: true,
  }).filter(isCallable);
  let free = viableCandidates(
    scope,
    [...new Set([...visible, ...lookupByArguments(name, operands)])],
    asFree,
  );
  if (!operands.some(isObject)) free = free.filter((candidate) => takesEnumeration(candidate, operands));
  const best = chooseBest([...viableCandidates(scope, members, asMember), ...free]);
  if (best.every((candidate) => losesToBuiltin(scope, candidate, operands))) return undefined;
  if (ON_NUMBERS.test(operator) && !inLibrary(scope, at) && tiesWithBuiltin(scope, best[0], operands))
    return failMixedOperands(scope, operator, operands.find(isObject)?.type ?? type, at);
  if (best.length === 1) return buildCall(scope, best[0], best[0].hasObject ? asMember : asFree);
  reportAmbiguity(scope, name, best, asFree);
  return poison(span);
}
