import type * as ast from '../../parse/ast';
import { allBases } from '../classes/hierarchy';
import { checkInitial } from '../conversions/initialize';
import type { Initial } from '../conversions/initialize';
import { element, make, rvalue, variableAccess } from '../expressions/build';
import { callCandidates } from '../expressions/calls';
import { evaluate } from '../expressions/constants';
import { fieldAccess } from '../expressions/members';
import { ERROR, referenceTo, UNSIGNED_LONG } from '../model';
import type { ClassType, Expression, TemplateArgument, Type } from '../model';
import { createHiddenVariable, createVariable } from '../names/entities';
import { lookupByArguments, lookupLibrary, lookupMember } from '../names/lookup';
import { observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { isCallable } from '../names/symbols';
import type { Meaning } from '../names/symbols';
import { error, plural, poison, quote } from '../report';
import { instantiateType } from '../templates/instances';
import { isComplete } from '../types/complete';
import { resolveSpecifiers } from '../types/resolve';
import type { Placement } from './declare';
import { introduce } from './introduce';
import { defineVariable } from './variables';

interface Part {
  readonly value: Expression;
  readonly type: Type;
}

/** Each name becomes a reference into a hidden variable. */
export function declareBindings(
  scope: Scope,
  node: ast.BindingDeclaration,
  placement: Placement,
  given?: Initial,
): void {
  const initial = given ?? checkInitial(scope, node.initializer, node.span);
  const base = resolveSpecifiers(scope, node.specifiers);
  const source = initial.operands.at(0);
  const copiesArray = !node.reference && source && 'type' in source && source.type.kind === 'array';
  const declared = copiesArray
    ? source.type
    : node.reference
      ? referenceTo(base, node.reference === '&&')
      : base;
  const whole = createHiddenVariable(
    scope,
    `[${node.names.map(({ text }) => text).join(', ')}]`,
    node.span,
    declared,
  );
  defineVariable(scope, whole, { ...initial, copiesArray }, placement);
  const object = variableAccess(whole, node.span);
  const parts =
    object.type.kind === 'error'
      ? undefined
      : partsOf(scope, object, whole.type.kind !== 'reference' || whole.type.rvalue, node.names.length);
  node.names.forEach(({ text, span }, index) => {
    const { value, type } = parts?.[index] ?? { value: poison(span), type: ERROR };
    const bitField = value.kind === 'member' && value.field.bits !== undefined;
    const variable = createVariable(
      scope,
      text,
      span,
      bitField ? type : referenceTo(value.type, value.category !== 'lvalue'),
      whole.storage,
    );
    variable.detail.boundType = type;
    variable.attributes = { maybeUnused: true };
    introduce(scope, variable);
    observeName(scope, span, variable);
    defineVariable(scope, variable, { style: 'copy', operands: [value], span }, placement);
  });
}

function partsOf(scope: Scope, object: Expression, expiring: boolean, count: number): Part[] | undefined {
  const { type, span } = object;
  const size = type.kind === 'class' ? tupleSize(scope, type, object) : undefined;
  const fields =
    type.kind === 'class'
      ? [type.entity, ...allBases(type.entity)].flatMap((each) => each.fields)
      : undefined;
  const available = size ?? fields?.length ?? (type.kind === 'array' ? type.length : undefined);
  if (available !== count) {
    const has =
      available === undefined
        ? 'has no parts to name'
        : `has ${plural(available, 'part')}, but ${plural(count, 'name')} ${count === 1 ? 'is' : 'are'} given`;
    error(scope, span, 'invalid-binding', `${quote(type)} ${has}`);
    return undefined;
  }
  return Array.from({ length: count }, (_, index) => {
    if (size !== undefined && type.kind === 'class')
      return tupleElement(
        scope,
        type,
        expiring
          ? make({ kind: 'convert', conversion: 'retype', operand: object }, type, span, 'xvalue')
          : object,
        index,
      );
    const value = fields ? fieldAccess(scope, object, fields[index], span) : element(object, index);
    return { value, type: value.type };
  });
}

function traitMember(
  scope: Scope,
  trait: string,
  args: TemplateArgument[],
  name: string,
  { span }: Expression,
): Meaning | undefined {
  const template = lookupLibrary(scope, trait).find((each) => each.kind === 'class-template');
  const type = template && instantiateType(scope, template, args, span);
  return type?.kind === 'class' && isComplete(type) ? lookupMember(type.entity, { name }).at(0) : undefined;
}

function tupleSize(scope: Scope, type: ClassType, object: Expression): number | undefined {
  const member = traitMember(scope, 'std::tuple_size', [{ ...type, cv: 0 }], 'value', object);
  if (member?.kind === 'enumerator') return Number(member.value);
  const constant =
    member?.kind === 'variable' ? evaluate(scope, rvalue(variableAccess(member, object.span))) : undefined;
  return constant?.kind === 'integer' ? Number(constant.value) : undefined;
}

function tupleElement(scope: Scope, type: ClassType, object: Expression, index: number): Part {
  const { span } = object;
  const position: TemplateArgument = { kind: 'value', type: UNSIGNED_LONG, value: BigInt(index) };
  const members = lookupMember(type.entity, { name: 'get' })
    .filter(isCallable)
    .filter((each) => each.kind === 'function-template');
  const call = { written: [position], span };
  const value =
    members.length > 0
      ? callCandidates(scope, 'get', members, { ...call, object, args: [] })
      : callCandidates(scope, 'get', lookupByArguments('get', [object]), { ...call, args: [object] });
  const declared = traitMember(scope, 'std::tuple_element', [position, { ...type, cv: 0 }], 'type', object);
  return {
    value,
    type: declared?.kind === 'alias' && declared.type.kind === 'reference' ? declared.type : value.type,
  };
}
