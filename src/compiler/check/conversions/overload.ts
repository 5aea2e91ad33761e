import { WORK } from '../checker';
import type { Span } from '../../../ir/span';
import { allBases, derivesFrom } from '../classes/hierarchy';
import { verdictOf } from '../classes/special-members';
import { materialize } from '../expressions/build';
import { passThroughEllipsis } from '../expressions/calls';
import { describeOperand } from '../expressions/operand';
import type { Operand } from '../expressions/operand';
import { classType, CONST, qualifiersOf, withoutReference, withQualifiers } from '../model';
import type { ClassEntity, Expression, FunctionEntity, TemplateArgument, Type } from '../model';
import { classOf } from '../names/entities';
import type { Scope } from '../names/scope';
import type { Callable } from '../names/symbols';
import { plural, quote } from '../report';
import { compareTemplates, specializeForCall } from '../templates/functions';
import type { Rejection } from '../templates/functions';
import { keyOfList, keyOfParameters } from '../types/relations';
import { findConversion } from './implicit';
import { compareSequences, CONVERSION, ELLIPSIS, EXACT } from './sequence';
import type { Sequence } from './sequence';
import { distanceToBase, toBase } from './standard';

export interface CallSite {
  readonly object?: Expression;
  readonly args: readonly Operand[];
  /** Template arguments that were written out. */
  readonly written?: readonly TemplateArgument[];
  readonly span: Span;
  /** Where to report a failure, if not at the whole call. */
  readonly at?: Span;
  /** Named with `Class::`, which turns virtual dispatch off. */
  readonly qualified?: boolean;
  readonly operator?: string;
  /** The first argument must fit without a user-defined conversion. */
  readonly noUserConversion?: boolean;
  /** A list's only element is a list, which must not become the class itself in order to be copied. */
  readonly nestedList?: boolean;
}

export interface Candidate {
  readonly function: FunctionEntity;
  /** The object's comes first, if the call has one. */
  readonly conversions: readonly Sequence[];
  readonly hasObject: boolean;
  /** For a conversion function: from its result to the target. */
  readonly second?: Sequence;
}

function objectConversion(scope: Scope, entity: FunctionEntity, object: Expression): Sequence | Rejection {
  const owner = classOf(entity);
  if (!owner || entity.role === 'free') return { rank: EXACT, neutral: true, apply: () => object };
  const { thisCv, thisRef } = entity.type;
  const lvalue = object.category === 'lvalue';
  if (entity.role !== 'destructor' && (object.type.cv & ~thisCv) !== 0)
    return () =>
      `the object is \`${object.type.cv & CONST ? 'const' : 'volatile'}\`, and this member function is not`;
  if (thisRef === '&&' ? lvalue : thisRef === '&' && !lvalue && thisCv !== CONST)
    return () => `it can be called only on an ${lvalue ? 'rvalue' : 'lvalue'}`;
  const target = classType(owner, thisCv);
  const holder = holderOf(entity, owner, object.type);
  const distance = distanceToBase(object.type, holder);
  const binding = {
    rvalue: thisRef === '&&',
    target: withQualifiers(holder, thisCv),
    ignoresCategory: !thisRef,
  };
  return {
    rank: distance > 0 ? CONVERSION : EXACT,
    distance,
    binding,
    apply: () => toBase(scope, materialize(scope, object), target, false),
  };
}

/** The class that a member ranks as belonging to, which a using-declaration or a conversion function moves down. */
function holderOf({ name, detail }: FunctionEntity, owner: ClassEntity, object: Type): Type {
  if (object.kind !== 'class' || object.entity === owner || name.startsWith('operator ')) return object;
  const holds = ({ scope }: ClassEntity) =>
    scope.names
      .get(name)
      ?.some((each) => each === detail.template || (each.kind === 'function' && each.detail === detail));
  return classType([object.entity, ...allBases(object.entity)].find(holds) ?? owner);
}

export function requiredArguments({ type, detail }: FunctionEntity): number {
  return type.parameters.findLastIndex((_, index) => !detail.defaults[index]) + 1;
}

export function candidateFor(scope: Scope, callable: Callable, site: CallSite): Candidate | Rejection {
  const { args, object } = site;
  if (callable.kind === 'function' && site.written) return () => 'it is not a template';
  const entity =
    callable.kind === 'function' ? callable : specializeForCall(callable, site.written, args, site.span);
  if (typeof entity === 'function') return entity;
  const { parameters, variadic } = entity.type;
  if (
    args.length !== parameters.length &&
    ((args.length > parameters.length && !variadic) || args.length < requiredArguments(entity))
  ) {
    return () => `it takes ${plural(parameters.length, 'argument')}`;
  }
  const { role, parent, detail } = entity;
  const conversions: Sequence[] = [];
  if (object) {
    const sequence = objectConversion(scope, entity, object);
    if (typeof sequence === 'function') return sequence;
    conversions.push(sequence);
  }
  for (let index = 0; index < args.length; index++) {
    const operand = args[index];
    const parameter = parameters.at(index);
    if (!parameter) {
      conversions.push({ rank: ELLIPSIS, apply: () => passThroughEllipsis(scope, operand) });
      continue;
    }
    const target = withoutReference(parameter);
    const copies =
      role === 'constructor' && args.length === 1 && target.kind === 'class' && target.entity === parent;
    if (copies && callable.kind === 'function-template' && parameter.kind !== 'reference')
      return () => 'a template never copies by value';
    const restricted = index === 0 && (site.noUserConversion || (site.nestedList && copies));
    const sequence = findConversion(scope, operand, parameter, restricted ? 'none' : 'implicit');
    if (!sequence)
      return () => `argument ${index + 1} is ${describeOperand(operand)}, where it takes ${quote(parameter)}`;
    conversions.push(sequence);
  }
  if (detail.defaulted && detail.special?.startsWith('move') && verdictOf(entity) === 'deleted')
    return () => 'it is deleted';
  return { function: entity, conversions, hasObject: object !== undefined };
}

/** No template could be a better match than this. */
function isPerfect({ conversions, hasObject }: Candidate, { args, object }: CallSite): boolean {
  return conversions.every(({ rank, added, binding }, index) => {
    const operand = hasObject && index === 0 ? object : args[index - Number(hasObject)];
    if (rank !== EXACT || added || !operand || !('type' in operand)) return false;
    return (
      !binding ||
      (qualifiersOf(binding.target) === qualifiersOf(operand.type) &&
        (binding.ignoresCategory || binding.rvalue === (operand.category !== 'lvalue')))
    );
  });
}

export function viableCandidates(scope: Scope, callables: readonly Callable[], site: CallSite): Candidate[] {
  const viable: Candidate[] = [];
  scope.checker.budget.spend(callables.length * WORK.overload);
  for (const kind of ['function', 'function-template']) {
    // As in GCC, templates are not tried after a perfect match, which spares the time and their side effects.
    if (viable.some((each) => isPerfect(each, site))) break;
    for (const callable of callables) {
      const candidate = callable.kind === kind ? candidateFor(scope, callable, site) : undefined;
      if (typeof candidate === 'object') viable.push(candidate);
    }
  }
  return viable;
}

function breakTie(a: Candidate, b: Candidate): number {
  const [first, second] = [a.function, b.function];
  const byResult = a.second && b.second ? compareSequences(a.second, b.second) : 0;
  if (byResult !== 0) return byResult;
  const [firstOwner, secondOwner] = [classOf(first), classOf(second)];
  const count = ({ conversions, hasObject }: Candidate) => conversions.length - Number(hasObject);
  const [firstUsed, secondUsed] = [a, b].map((each) =>
    keyOfList(each.function.type.parameters.slice(0, count(each))),
  );
  const sameParameters = keyOfParameters(first.type) === keyOfParameters(second.type);
  // A member hides one with the same parameters that a using-declaration brought from a base.
  const hiding =
    firstOwner && secondOwner && (first.role === 'constructor' ? firstUsed === secondUsed : sameParameters)
      ? Number(derivesFrom(firstOwner, secondOwner)) - Number(derivesFrom(secondOwner, firstOwner))
      : 0;
  if (hiding !== 0) return hiding;
  const [firstTemplate, secondTemplate] = [first.detail.template, second.detail.template];
  if (!firstTemplate !== !secondTemplate) return firstTemplate ? -1 : 1;
  const order =
    firstTemplate && secondTemplate
      ? compareTemplates(firstTemplate, secondTemplate, [count(a), count(b)])
      : 0;
  if (order !== 0 || !sameParameters) return order;
  // A template whose definition spells a constraint differently from its declaration is held twice.
  if (firstTemplate && secondTemplate)
    return Number(!secondTemplate.definition) - Number(!firstTemplate.definition);
  return (
    Number(second.library) - Number(first.library) ||
    (first.externC && second.externC ? second.id - first.id : 0)
  );
}

function isBetter(a: Candidate, b: Candidate): boolean {
  let better = false;
  for (let index = 0; index < a.conversions.length; index++) {
    const order = compareSequences(a.conversions[index], b.conversions[index]);
    if (order < 0) return false;
    better ||= order > 0;
  }
  return better || breakTie(a, b) > 0;
}

/** The best candidate alone, or else those that tie. */
export function chooseBest(candidates: readonly Candidate[]): readonly Candidate[] {
  if (candidates.length < 2) return candidates;
  const best = candidates.reduce((champion, other) => (isBetter(other, champion) ? other : champion));
  return [best, ...candidates.filter((other) => other.function !== best.function && !isBetter(best, other))];
}
