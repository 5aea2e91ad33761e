import type { Span } from '../../../ir/span';
import { attempt, countInstantiation, isolated } from '../checker';
import { makeFunction, resolveFunctionType, signatureNode } from '../declarations/functions';
import type { Operand } from '../expressions/operand';
import { describeArguments, qualifiersOf, unqualified, withoutReference } from '../model';
import type { FunctionEntity, FunctionType, TemplateArgument, Type } from '../model';
import type { FunctionTemplate, TemplateHeader } from '../names/symbols';
import { decayed, hasError, keyOfType, OPAQUE, sameType } from '../types/relations';
import { bindParameters, completeArguments, distribute, patternScope } from './arguments';
import { deduceFromCall, placeholdersIn, startDeduction, unify, unifyLists } from './deduce';
import type { Deduction } from './deduce';
import { instanceKey } from './instances';
import { expandedPattern } from './packs';

/** Says why a template does not fit. It is called only if nothing else does. */
export type Rejection = () => string;

export function patternOfFunction(template: FunctionTemplate): FunctionType {
  const { declaration } = template;
  template.pattern ??= isolated(
    declaration.scope.checker,
    () => resolveFunctionType(patternScope(declaration), declaration.node).type,
  );
  return template.pattern;
}

function begin(
  template: FunctionTemplate,
  written: readonly TemplateArgument[] | undefined,
): Deduction | undefined {
  const known = written ? distribute(template.declaration.parameters, written) : [];
  return known && startDeduction(known);
}

/** Substitutes the arguments into the signature. The body waits until the function is used. */
function specialize(
  template: FunctionTemplate,
  deduction: Deduction,
  span: Span,
): FunctionEntity | Rejection {
  const { declaration } = template;
  const { checker } = declaration.scope;
  const missing = declaration.parameters.find(
    (parameter, index) =>
      !deduction.values[index] &&
      !parameter.pack &&
      !template.headers.some((header) => header.parameters[index]?.defaultArgument),
  );
  if (missing)
    return () =>
      `nothing in the arguments says what \`${missing.name?.text ?? 'its template parameter'}\` is, so write it out: \`${template.name}<...>\``;
  const key = instanceKey(declaration.parameters.map((_, index) => deduction.values[index] ?? OPAQUE));
  if (template.instances.has(key)) return template.instances.get(key) ?? (() => 'it depends on itself');
  template.instances.set(key, undefined);
  countInstantiation(checker);
  const { result, failure } = attempt(checker, () => {
    const args = completeArguments(template, deduction.values, span);
    if (!args || checker.trap?.failure) return undefined;
    const fullKey = instanceKey(args);
    const known = template.instances.get(fullKey);
    if (known) return known;
    const entity = makeFunction(bindParameters(declaration, args), declaration.node, template.parent);
    if (checker.trap?.failure || hasError(entity.type)) return undefined;
    entity.templateArguments = args;
    entity.access = template.access;
    entity.detail.template = template;
    // The template may yet be defined, or this instance specialised.
    entity.detail.definition = undefined;
    template.instances.set(fullKey, entity);
    return entity;
  });
  if (result && !failure) {
    template.instances.set(key, result);
    return result;
  }
  template.instances.delete(key);
  return () => failure?.message ?? 'its signature is not valid for these arguments';
}

export function specializeForCall(
  template: FunctionTemplate,
  written: readonly TemplateArgument[] | undefined,
  args: readonly Operand[],
  span: Span,
): FunctionEntity | Rejection {
  const { parameters, variadic } = signatureNode(template.declaration.node);
  const required = parameters.filter((each) => !each.defaultValue && !each.declarator.pack).length;
  if (args.length < required) return () => 'it needs more arguments';
  if (args.length > parameters.length && !variadic && !parameters.some((each) => each.declarator.pack))
    return () => 'it takes fewer arguments';
  const deduction = begin(template, written);
  if (!deduction) return () => 'it takes fewer template arguments';
  if (deduceFromCall(deduction, patternOfFunction(template).parameters, args))
    return specialize(template, deduction, span);
  return () => {
    const { conflict } = deduction;
    if (!conflict) return 'the arguments do not have the form of its parameters';
    const [first, second] = [conflict.first, conflict.second].map((each) =>
      describeArguments([each]).slice(1, -1),
    );
    return `\`${conflict.name}\` would have to be both \`${first}\` and \`${second}\``;
  };
}

/** The instance that has a given type or, without one, that the written arguments alone determine. */
export function specializeForType(
  template: FunctionTemplate,
  written: readonly TemplateArgument[] | undefined,
  type: FunctionType | undefined,
  span: Span,
): FunctionEntity | undefined {
  const deduction = begin(template, written);
  if (!deduction) return undefined;
  if (type) {
    const pattern = patternOfFunction(template);
    const open = (each: Type) =>
      placeholdersIn(each).some(({ index, pack }) => pack || index >= deduction.written.length)
        ? each
        : OPAQUE;
    const deducedResult = template.declaration.node.specifiers.type?.kind.endsWith('auto');
    if (!unifyLists(deduction, pattern.parameters.map(open), type.parameters)) return undefined;
    if (!deducedResult && !unify(deduction, open(pattern.result), type.result)) return undefined;
  }
  const entity = specialize(template, deduction, span);
  return typeof entity === 'function' ? undefined : entity;
}

/** For `template <class T> operator T()`. */
export function specializeForConversion(
  template: FunctionTemplate,
  target: Type,
  span: Span,
): FunctionEntity | undefined {
  const deduction = startDeduction();
  const { result } = patternOfFunction(template);
  const wanted = withoutReference(target);
  const pattern =
    result.kind === 'reference' && target.kind === 'reference'
      ? result.target
      : unqualified(withoutReference(result));
  if (!unify(deduction, pattern, result.kind === 'reference' ? wanted : decayed(wanted), true))
    return undefined;
  const entity = specialize(template, deduction, span);
  return typeof entity === 'function' ? undefined : entity;
}

function stripped(type: Type): Type {
  const repeated = expandedPattern(type);
  if (repeated && type.kind === 'dependent')
    return { ...type, pattern: { form: 'expansion', of: stripped(repeated) } };
  return unqualified(withoutReference(type));
}

/** Positive if `a` is the more specialised, judging by the last parameters that a call gives arguments to. */
function compareSignatures(a: readonly Type[], b: readonly Type[]): number {
  const covers = (general: readonly Type[], special: readonly Type[]) =>
    unifyLists(startDeduction(), general.map(stripped), special.map(stripped));
  const order = Number(covers(b, a)) - Number(covers(a, b));
  if (order !== 0 || !covers(a, b)) return order;
  const votes = a.map((first, index) => {
    const second = b.at(index);
    if (first.kind !== 'reference' || second?.kind !== 'reference') return 0;
    return (
      Number(second.rvalue) - Number(first.rvalue) || qualifiersOf(first.target) - qualifiersOf(second.target)
    );
  });
  return Number(votes.some((vote) => vote > 0)) - Number(votes.some((vote) => vote < 0));
}

/** Partial ordering, for a call that passes each the given number of arguments. */
export function compareTemplates(
  a: FunctionTemplate,
  b: FunctionTemplate,
  counts: readonly [number, number],
): number {
  const [first, second] = [a, b].map((template, which) =>
    patternOfFunction(template).parameters.slice(0, counts[which]),
  );
  // An operator may be a member in one and not in the other, whose first parameter then has no counterpart.
  const order = compareSignatures(
    first.slice(Math.max(0, counts[0] - counts[1])),
    second.slice(Math.max(0, counts[1] - counts[0])),
  );
  if (order !== 0) return order;
  const hasPack = (template: FunctionTemplate) =>
    Number(patternOfFunction(template).parameters.some(expandedPattern));
  if (counts[0] === 0 && a.name.startsWith('operator '))
    return compareSignatures([patternOfFunction(a).result], [patternOfFunction(b).result]);
  return hasPack(b) - hasPack(a);
}

export function sameTemplateSignature(a: FunctionTemplate, b: FunctionTemplate): boolean {
  const kinds = ({ declaration }: FunctionTemplate) =>
    declaration.parameters.map(({ kind, pack }) => kind + String(pack)).join();
  return kinds(a) === kinds(b) && sameType(patternOfFunction(a), patternOfFunction(b));
}

/** Whether part of the signature is more than its pattern shows, as with `enable_if`. */
export function isConstrained(template: FunctionTemplate): boolean {
  const hidden = ({ parameters }: TemplateHeader) =>
    parameters.some((each) => each.kind === 'value' && !each.name);
  return hidden(template.declaration) || keyOfType(patternOfFunction(template)).includes(keyOfType(OPAQUE));
}
