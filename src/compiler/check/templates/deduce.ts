import { completeClass } from '../classes/complete';
import { allBases } from '../classes/hierarchy';
import { initializerListElement } from '../conversions/initializer-list';
import type { Operand } from '../expressions/operand';
import { possibleTypes } from '../expressions/overload-set';
import {
  classType,
  qualified,
  qualifiersOf,
  referenceTo,
  unqualified,
  UNSIGNED_LONG,
  withoutReference,
  withQualifiers,
} from '../model';
import type { DependentType, FunctionType, Placeholder, TemplateArgument, Type } from '../model';
import { isType } from '../names/symbols';
import { decayed, isDependent, keyOfType, sameType } from '../types/relations';
import { expandedPattern, itemsOf } from './packs';

/** What is known so far about each template parameter, by position. */
export interface Deduction {
  values: (TemplateArgument | undefined)[];
  /** Arguments that were written out, and so are not deduced. */
  readonly written: readonly TemplateArgument[];
  /** The first parameter that two arguments disagreed about. */
  conflict?: { readonly name: string; readonly first: TemplateArgument; readonly second: TemplateArgument };
}

export function startDeduction(written: readonly TemplateArgument[] = []): Deduction {
  return { values: [...written], written };
}

/** The parameters that a pattern lets one deduce. */
export function placeholdersIn(type: TemplateArgument): Placeholder[] {
  switch (type.kind) {
    case 'pointer':
    case 'reference':
      return placeholdersIn(type.target);
    case 'member-pointer':
      return [type.owner, type.target].flatMap(placeholdersIn);
    case 'array':
      return placeholdersIn(type.element);
    case 'function':
      return [type.result, ...type.parameters].flatMap(placeholdersIn);
    case 'dependent': {
      const { pattern } = type;
      if (pattern.form === 'parameter') return [pattern.parameter];
      if (pattern.form === 'instance')
        return [...('pattern' in pattern.head ? [pattern.head] : []), ...pattern.args].flatMap(
          placeholdersIn,
        );
      if (pattern.form === 'array') return [pattern.element, pattern.length].flatMap(placeholdersIn);
      return pattern.form === 'expansion' ? placeholdersIn(pattern.of) : [];
    }
    default:
      return [];
  }
}

function assign(deduction: Deduction, { index, name }: Placeholder, value: TemplateArgument): boolean {
  const known = deduction.values[index];
  if (!known) deduction.values[index] = value;
  if (!known || keyOfType(known) === keyOfType(value)) return true;
  deduction.conflict ??= { name, first: known, second: value };
  return false;
}

/** Matches a pattern against an argument. Where `loose`, the pattern may be the more qualified. */
export function unify(
  deduction: Deduction,
  pattern: TemplateArgument,
  actual: TemplateArgument,
  loose = false,
): boolean {
  if (pattern.kind === 'dependent') return unifyDependent(deduction, pattern, actual, loose);
  if (!isType(pattern) || !isType(actual)) return keyOfType(pattern) === keyOfType(actual);
  if (pattern.kind === 'array')
    return (
      actual.kind === 'array' &&
      pattern.length === actual.length &&
      unify(deduction, pattern.element, actual.element, loose)
    );
  if (loose ? (actual.cv & ~pattern.cv) !== 0 : pattern.cv !== actual.cv) return false;
  switch (pattern.kind) {
    case 'pointer':
      return actual.kind === 'pointer' && unify(deduction, pattern.target, actual.target, loose);
    case 'reference':
      return (
        actual.kind === 'reference' &&
        pattern.rvalue === actual.rvalue &&
        unify(deduction, pattern.target, actual.target)
      );
    case 'member-pointer':
      return (
        actual.kind === 'member-pointer' &&
        unify(deduction, pattern.owner, actual.owner) &&
        unify(deduction, pattern.target, actual.target, loose)
      );
    case 'function':
      return actual.kind === 'function' && unifyFunctions(deduction, pattern, actual);
    default:
      return sameType(unqualified(pattern), unqualified(actual));
  }
}

function unifyFunctions(deduction: Deduction, pattern: FunctionType, actual: FunctionType): boolean {
  const alike =
    pattern.variadic === actual.variadic &&
    pattern.thisCv === actual.thisCv &&
    pattern.thisRef === actual.thisRef;
  return (
    alike &&
    unify(deduction, pattern.result, actual.result) &&
    unifyLists(deduction, pattern.parameters, actual.parameters)
  );
}

function unifyDependent(
  deduction: Deduction,
  { pattern, cv }: DependentType,
  actual: TemplateArgument,
  loose: boolean,
): boolean {
  if (pattern.form === 'opaque' || pattern.form === 'expansion') return true;
  if (!isType(actual)) return pattern.form === 'parameter' && assign(deduction, pattern.parameter, actual);
  const actualCv = qualifiersOf(actual);
  if (pattern.form === 'parameter') {
    if (!loose && (cv & ~actualCv) !== 0) return false;
    return assign(deduction, pattern.parameter, withQualifiers(actual, actualCv & ~cv));
  }
  if (pattern.form === 'array') {
    const element = qualified(pattern.element, cv);
    if (actual.kind === 'dependent' && actual.pattern.form === 'array')
      return (
        unify(deduction, element, actual.pattern.element, loose) &&
        unify(deduction, pattern.length, actual.pattern.length)
      );
    if (actual.kind !== 'array' || actual.length === undefined) return false;
    return (
      unify(deduction, element, actual.element, loose) &&
      unify(deduction, pattern.length, lengthArgument(actual.length))
    );
  }
  if (loose ? (actualCv & ~cv) !== 0 : actualCv !== cv) return false;
  const instance =
    actual.kind === 'class'
      ? { head: actual.entity.detail.template, args: actual.entity.templateArguments }
      : actual.kind === 'dependent' && actual.pattern.form === 'instance'
        ? actual.pattern
        : undefined;
  if (!instance?.head || !instance.args) return false;
  if ('pattern' in pattern.head) {
    const head: TemplateArgument =
      'pattern' in instance.head ? instance.head : { kind: 'template', template: instance.head };
    // A template with defaulted parameters also matches a template template parameter that has fewer.
    const args = pattern.args.some(expandedPattern)
      ? instance.args
      : instance.args.slice(0, pattern.args.length);
    return unify(deduction, pattern.head, head) && unifyLists(deduction, pattern.args, args);
  }
  return pattern.head === instance.head && unifyLists(deduction, pattern.args, instance.args);
}

function lengthArgument(length: number): TemplateArgument {
  return { kind: 'value', type: UNSIGNED_LONG, value: BigInt(length) };
}

export function unifyLists(
  deduction: Deduction,
  patterns: readonly TemplateArgument[],
  actuals: readonly TemplateArgument[],
): boolean {
  for (const [index, pattern] of patterns.entries()) {
    const repeated = expandedPattern(pattern);
    if (repeated) {
      return deducePack(deduction, repeated, actuals.slice(index), (actual) =>
        unify(deduction, repeated, expandedPattern(actual) ?? actual),
      );
    }
    if (
      index >= actuals.length ||
      expandedPattern(actuals[index]) ||
      !unify(deduction, pattern, actuals[index])
    )
      return false;
  }
  return patterns.length === actuals.length;
}

/** Deduces the packs in `pattern` one element at a time. */
function deducePack<Item>(
  deduction: Deduction,
  pattern: Type,
  items: readonly Item[],
  deduceOne: (item: Item) => boolean,
): boolean {
  const packs = placeholdersIn(pattern).filter(({ pack }) => pack);
  const before = packs.map(({ index }) => deduction.values[index]);
  const given = packs.map(({ index }) =>
    index < deduction.written.length ? itemsOf(deduction.written[index]) : [],
  );
  const elements = given.map((items) => [...items]);
  for (const [position, item] of items.entries()) {
    if (packs.length > 0 && given.every((each) => position < each.length)) continue;
    for (const { index } of packs) deduction.values[index] = undefined;
    if (!deduceOne(item) || packs.some(({ index }) => !deduction.values[index])) return false;
    packs.forEach(({ index }, which) => {
      const value = deduction.values[index];
      if (value) elements[which][position] = value;
    });
  }
  return packs.every((pack, which) => {
    deduction.values[pack.index] = given[which].length > 0 ? undefined : before[which];
    return assign(deduction, pack, { kind: 'pack', items: elements[which] });
  });
}

export function deduceFromCall(
  deduction: Deduction,
  parameters: readonly Type[],
  args: readonly Operand[],
): boolean {
  let next = 0;
  for (const [index, parameter] of parameters.entries()) {
    const repeated = expandedPattern(parameter);
    if (repeated && index === parameters.length - 1) {
      return deducePack(deduction, repeated, args.slice(next), (operand) =>
        deduceFromArgument(deduction, repeated, operand),
      );
    }
    if (repeated) continue;
    if (next < args.length && !deduceFromArgument(deduction, parameter, args[next++])) return false;
  }
  return true;
}

/** Keeps what `work` deduces only if it succeeds. */
function tentatively(deduction: Deduction, work: () => boolean): boolean {
  const before = [...deduction.values];
  if (work()) return true;
  deduction.values = before;
  return false;
}

export function deduceFromArgument(deduction: Deduction, parameter: Type, operand: Operand): boolean {
  if (
    !isDependent(parameter) ||
    !placeholdersIn(parameter).some(({ index, pack }) => pack || index >= deduction.written.length)
  )
    return true;
  const pattern = withoutReference(parameter);
  if (operand.kind === 'braced') {
    const array =
      pattern.kind === 'dependent' && pattern.pattern.form === 'array' ? pattern.pattern : undefined;
    const element =
      array?.element ?? (pattern.kind === 'array' ? pattern.element : initializerListElement(pattern));
    if (!element) return true;
    return (
      operand.items.every((item) => deduceFromArgument(deduction, element, item)) &&
      (!array || unify(deduction, array.length, lengthArgument(operand.items.length)))
    );
  }
  if (operand.kind === 'overloads') {
    const matches = possibleTypes(operand).filter((type) =>
      deduceFromType({ ...deduction, values: [...deduction.values] }, parameter, type, !operand.addressTaken),
    );
    return matches.length !== 1 || deduceFromType(deduction, parameter, matches[0], !operand.addressTaken);
  }
  return deduceFromType(deduction, parameter, operand.type, operand.category === 'lvalue');
}

function deduceFromType(deduction: Deduction, parameter: Type, type: Type, lvalue: boolean): boolean {
  const byReference = parameter.kind === 'reference';
  const pattern = byReference ? parameter.target : unqualified(parameter);
  const forwarding =
    byReference &&
    parameter.rvalue &&
    pattern.kind === 'dependent' &&
    pattern.cv === 0 &&
    pattern.pattern.form === 'parameter';
  if (forwarding && lvalue) return unify(deduction, pattern, referenceTo(type));
  const actual = byReference ? type : decayed(type);
  if (tentatively(deduction, () => unify(deduction, pattern, actual, true))) return true;
  // `Base<T>` also matches a class derived from it, directly or through a pointer.
  const [inner, object] =
    pattern.kind === 'pointer' && actual.kind === 'pointer'
      ? [pattern.target, actual.target]
      : [pattern, actual];
  if (inner.kind !== 'dependent' || inner.pattern.form !== 'instance' || object.kind !== 'class')
    return false;
  completeClass(object.entity);
  return allBases(object.entity).some((base) =>
    tentatively(deduction, () => unify(deduction, inner, classType(base, object.cv), true)),
  );
}
