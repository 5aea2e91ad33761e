import type { Span } from '../../../ir/span';
import { limitArguments } from '../bulk';
import type * as ast from '../../parse/ast';
import { attempt, countInstantiation, isolated } from '../checker';
import { defineTemplateVariable } from '../declarations/variables';
import { classType, describeArguments, ERROR } from '../model';
import type { ClassEntity, TemplateArgument, Type, VariableEntity } from '../model';
import { createClass } from '../names/entities';
import type { Scope } from '../names/scope';
import type {
  ClassTemplate,
  Meaning,
  Specialization,
  TypeTemplate,
  VariableTemplate,
} from '../names/symbols';
import { error } from '../report';
import { dependent, hasError, isDependent, keyOfList, keyOfType, OPAQUE } from '../types/relations';
import { resolveTypeId } from '../types/resolve';
import {
  bindParameters,
  completeArguments,
  distribute,
  flatten,
  matchArguments,
  patternScope,
  resolveArguments,
} from './arguments';
import { startDeduction, unifyLists } from './deduce';

/** The template that a name stands for when arguments follow it. */
export function typeTemplateOf(meaning: Meaning): TypeTemplate | undefined {
  if (meaning.kind === 'class-template' || meaning.kind === 'alias-template') return meaning;
  if (meaning.kind === 'class') return meaning.detail.template;
  // The model knows a template only by name, but each one that it holds was put there by the checker.
  return meaning.kind === 'binding' && meaning.value.kind === 'template'
    ? (meaning.value.template as TypeTemplate)
    : undefined;
}

/** Unlike `keyOfList`, tells `1` from `true`, as a parameter of type `auto` does. */
export function instanceKey(args: readonly TemplateArgument[]): string {
  return args.map((each) => (each.kind === 'value' ? keyOfType(each.type) : '') + keyOfType(each)).join();
}

/** `Box<int>`. A class is only named here, and defined when something needs its members. */
export function instantiateType(
  scope: Scope,
  template: TypeTemplate,
  written: readonly TemplateArgument[],
  span: Span,
): Type {
  if (written.some(hasError)) return ERROR;
  const concrete = !written.some(isDependent);
  const writtenKey = concrete ? instanceKey(written) : '';
  const known = concrete ? template.instances.get(writtenKey) : undefined;
  if (known) return 'cv' in known ? known : classType(known);
  const args = matchArguments(scope, template, written, span);
  if (!args) return ERROR;
  if (template.kind === 'alias-template') {
    if (args === 'open') return OPAQUE;
    const type = resolveTypeId(bindParameters(template.headers[0], args), template.type);
    if (concrete && !hasError(type) && !scope.checker.trap?.failure) template.instances.set(writtenKey, type);
    return type;
  }
  if (args === 'open' || !concrete)
    return dependent({ form: 'instance', head: template, args: args === 'open' ? written : flatten(args) });
  const entity = classInstance(template, flatten(args));
  template.instances.set(writtenKey, entity);
  return classType(entity);
}

function classInstance(template: ClassTemplate, args: readonly TemplateArgument[]): ClassEntity {
  const key = instanceKey(args);
  let entity = template.instances.get(key);
  if (!entity) {
    const { scope } = template.headers[0];
    countInstantiation(scope.checker);
    entity = createClass(scope, template.name, template.span, 'struct');
    limitArguments(entity, args);
    entity.templateArguments = args;
    entity.detail.template = template;
    entity.detail.lazy = true;
    template.instances.set(key, entity);
  }
  return entity;
}

export function patternOf(
  template: ClassTemplate | VariableTemplate,
  specialization: Specialization<unknown>,
): readonly TemplateArgument[] {
  const { scope } = specialization;
  specialization.pattern ??= isolated(scope.checker, () => {
    const written = resolveArguments(patternScope(specialization), specialization.args);
    const args = matchArguments(scope, template, written, specialization.args.at(0)?.span ?? template.span);
    return args === 'open' || !args ? written : flatten(args);
  });
  return specialization.pattern;
}

/** The arguments for a specialisation's own parameters, if it fits. */
function matchSpecialization(
  template: ClassTemplate | VariableTemplate,
  specialization: Specialization<unknown>,
  args: readonly TemplateArgument[],
): TemplateArgument[] | undefined {
  const deduction = startDeduction();
  if (!unifyLists(deduction, patternOf(template, specialization), args)) return undefined;
  if (specialization.parameters.length === 0) return [];
  // Parts from which nothing is deduced, such as `void_t<...>`, must still come out valid and equal.
  const { result, failure } = attempt(specialization.scope.checker, () => {
    const own = completeArguments(
      { name: template.name, headers: [specialization] },
      deduction.values,
      template.span,
    );
    if (!own) return undefined;
    const scope = bindParameters(specialization, own);
    const substituted = matchArguments(
      scope,
      template,
      resolveArguments(scope, specialization.args),
      template.span,
    );
    return Array.isArray(substituted) && keyOfList(flatten(substituted)) === keyOfList(args)
      ? own
      : undefined;
  });
  return failure ? undefined : result;
}

interface Choice<Node> {
  readonly specialization?: Specialization<Node>;
  readonly args: readonly TemplateArgument[];
}

function choose<Node>(
  template: ClassTemplate | VariableTemplate,
  specializations: readonly Specialization<Node>[],
  args: readonly TemplateArgument[],
): Choice<Node> {
  const matches = specializations.flatMap((specialization) => {
    const own = matchSpecialization(template, specialization, args);
    return own ? [{ specialization, args: own }] : [];
  });
  const { parameters, scope } = template.headers[0];
  if (matches.length === 0) {
    const known = distribute(parameters, args) ?? [];
    return { args: parameters.map((_, index) => known[index] ?? { kind: 'pack', items: [] }) };
  }
  const covers = (general: Specialization<Node>, special: Specialization<Node>) =>
    special.parameters.length === 0 ||
    unifyLists(startDeduction(), patternOf(template, general), patternOf(template, special));
  // The last, because a specialisation may be declared before it is defined.
  const best = matches.findLast((match) =>
    matches.every((other) => covers(other.specialization, match.specialization)),
  );
  if (best) return best;
  if (!template.library)
    error(
      scope,
      scope.checker.origin,
      'ambiguous-specialization',
      `more than one specialisation of \`${template.name}\` matches \`${describeArguments(args)}\``,
    );
  return matches[0];
}

/** Finds the definition that an instance is made from, and binds its parameters. */
export function prepareClassInstance(
  entity: ClassEntity,
  template: ClassTemplate,
): ast.ClassSpecifier | undefined {
  const chosen = choose(template, template.specializations, entity.templateArguments ?? []);
  const source = chosen.specialization ?? template.definition;
  if (!source?.node) return undefined;
  entity.detail.chosen = chosen;
  entity.scope.parent = bindParameters(source, chosen.args);
  entity.span = source.node.name?.last.span ?? source.node.span;
  entity.library = source.scope.checker.files[entity.span.file].library;
  return source.node;
}

export function instantiateVariable(
  scope: Scope,
  template: VariableTemplate,
  written: readonly TemplateArgument[],
  span: Span,
): VariableEntity | undefined {
  const matched = written.some(hasError) ? undefined : matchArguments(scope, template, written, span);
  if (!Array.isArray(matched)) return undefined;
  const args = flatten(matched);
  const key = instanceKey(args);
  let variable = template.instances.get(key);
  if (!variable) {
    countInstantiation(scope.checker);
    const chosen = choose(template, template.specializations, args);
    const source = chosen.specialization ?? template.definition;
    variable = isolated(scope.checker, () =>
      defineTemplateVariable(bindParameters(source, chosen.args), source.node, args),
    );
    template.instances.set(key, variable);
  }
  return variable;
}
