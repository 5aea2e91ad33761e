import { classType } from '../model';
import type { Expression, FunctionEntity, FunctionType, Type } from '../model';
import { classOf } from '../names/entities';
import { observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { fail, insertAfter, poison } from '../report';
import { deduceResult } from '../statements/body';
import { compareTemplates, specializeForType } from '../templates/functions';
import { isDependent, keyOfParameters, sameType } from '../types/relations';
import { addressOf, make } from './build';
import { mayCall } from './calls';
import type { Operand, Overloads } from './operand';
import { useFunction } from './use';

function functionsIn({ callables, written, span }: Overloads, type?: FunctionType): FunctionEntity[] {
  return callables.flatMap((each) =>
    each.kind === 'function' ? (written ? [] : each) : (specializeForType(each, written, type, span) ?? []),
  );
}

function typeAsNamed(entity: FunctionEntity, { addressTaken, span }: Overloads): Type {
  const owner = classOf(entity);
  if (isDependent(entity.type.result) && entity.parent && entity.parent.kind !== 'function')
    deduceResult(entity.parent.scope, entity, span);
  if (owner && entity.role !== 'free')
    return { kind: 'member-pointer', cv: 0, owner: classType(owner), target: entity.type };
  return addressTaken ? { kind: 'pointer', cv: 0, target: entity.type } : entity.type;
}

/** What deduction may take the set's type to be. Nothing can be deduced from an open template. */
export function possibleTypes(set: Overloads): Type[] {
  const open = !set.written && set.callables.some(({ kind }) => kind === 'function-template');
  return open ? [] : functionsIn(set).map((each) => typeAsNamed(each, set));
}

export function soleFunction(set: Overloads): FunctionEntity | undefined {
  const functions = set.written || set.callables.length === 1 ? functionsIn(set) : [];
  return functions.length === 1 ? functions[0] : undefined;
}

export function selectByType(set: Overloads, type: FunctionType): FunctionEntity | undefined {
  const { length } = type.parameters;
  const matches = functionsIn(set, type).filter(
    (each) =>
      keyOfParameters(each.type) === keyOfParameters(type) &&
      (isDependent(each.type.result) || sameType(each.type.result, type.result)),
  );
  const order = ({ detail: a, library }: FunctionEntity, { detail: b, library: other }: FunctionEntity) =>
    a.template && b.template
      ? compareTemplates(b.template, a.template, [length, length])
      : Number(!b.template) - Number(!a.template) || Number(library) - Number(other);
  return matches.sort(order).at(0);
}

/** The expression for one function of the set. Only if `used` does it count as named. */
export function designate(scope: Scope, set: Overloads, entity: FunctionEntity, used: boolean): Expression {
  const { span, name } = set;
  const type = typeAsNamed(entity, set);
  if (type.kind === 'member-pointer' && (set.object || !set.addressTaken)) {
    return used
      ? fail(scope, span, 'missing-call', `\`${name}\` is a member function, and has to be called`, {
          fix: insertAfter(span, '()', 'Add `()`'),
        })
      : poison(span);
  }
  if (used) {
    if (!mayCall(scope, entity, set.at, set.naming)) return poison(span);
    useFunction(scope, entity, span);
    observeName(scope, set.at, entity);
  }
  if (type.kind === 'member-pointer') return make({ kind: 'member-pointer', member: entity }, type, span);
  const value = make({ kind: 'function', function: entity }, entity.type, span, 'lvalue');
  return set.addressTaken ? addressOf(value) : value;
}

/** Gives an operand its own type, where no context supplies one. */
export function settle(scope: Scope, operand: Operand): Expression {
  const { span } = operand;
  if (operand.kind === 'braced')
    return fail(
      scope,
      span,
      'misplaced-list',
      'a braced list can only initialise something, and has no type of its own',
    );
  if (operand.kind !== 'overloads') return operand;
  const entity =
    soleFunction(operand) ??
    (operand.object ? operand.callables.find((each) => each.kind === 'function') : undefined);
  if (entity) return designate(scope, operand, entity, true);
  return fail(
    scope,
    span,
    'ambiguous-name',
    `\`${operand.name}\` names several functions, and nothing here says which is meant`,
    { help: 'Call it, give its template arguments, or cast it to the type that you want.' },
  );
}
