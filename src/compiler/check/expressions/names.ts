import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { checkProtectedObject } from '../classes/access';
import { derivesFrom } from '../classes/hierarchy';
import { CHAR, classType, CONST, qualified, qualifiedName } from '../model';
import type { ClassEntity, Expression, FieldEntity, TemplateArgument, Type } from '../model';
import { classOf } from '../names/entities';
import { chooseMeaning, lookupName } from '../names/resolve';
import type { Found } from '../names/resolve';
import type { Scope } from '../names/scope';
import { isCallable, isQualified, keyOf, templateArgumentsOf } from '../names/symbols';
import type { Meaning } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { declaredHere, fail, poison } from '../report';
import { resolveArguments } from '../templates/arguments';
import { instantiateVariable } from '../templates/instances';
import { hasError } from '../types/relations';
import { unexpandedPack } from '../types/resolve';
import { addressOf, dereference, integer, make, variableAccess } from './build';
import { reachThis, reachVariable } from './captures';
import { predefinedText } from './function-name';
import { fieldAccess, viewAs } from './members';
import type { Operand } from './operand';
import { useFunction, useVariable } from './use';

export function stringLiteral(units: readonly number[], element: Type, span: Span): Expression {
  return make(
    { kind: 'string', units },
    { kind: 'array', cv: 0, element: qualified(element, CONST), length: units.length + 1 },
    span,
    'lvalue',
  );
}

export function checkName(scope: Scope, name: ast.Name): Operand {
  const found = lookupName(scope, name);
  return typeof found === 'string' ? poison(name.span) : operandFor(scope, name, found);
}

/** What a name that has been looked up denotes, as a member of `object` if there is one. */
export function operandFor(
  scope: Scope,
  name: ast.Name,
  { meanings, container }: Found,
  object?: Expression,
  span = name.span,
): Operand {
  const { last } = name;
  if (meanings.length === 0) {
    const text = container ? undefined : predefinedText(keyOf(last), scope.frame?.function);
    if (text !== undefined) return stringLiteral([...new TextEncoder().encode(text)], CHAR, span);
    reportUnknown(scope, last, container, 'name');
    return poison(span);
  }
  const nodes = templateArgumentsOf(last);
  const written = nodes && resolveArguments(scope, nodes);
  if (written?.some(hasError)) return poison(span);
  const naming = isQualified(name) && container?.owner.kind === 'class' ? container.owner : undefined;
  if (meanings.every(isCallable))
    return {
      kind: 'overloads',
      name: meanings[0].name,
      callables: meanings,
      written,
      object,
      naming,
      span,
      at: last.span,
    };
  let meaning: Meaning | undefined = chooseMeaning(scope, last, meanings, container);
  if (meaning.kind === 'field' && object?.type.kind === 'class')
    checkProtectedObject(scope, last.span, meaning, object.type.entity);
  if (meaning.kind === 'variable-template' && written)
    meaning = instantiateVariable(scope, meaning, written, span);
  return meaning ? valueOf(scope, meaning, span, naming, object) : poison(span);
}

function valueOf(
  scope: Scope,
  meaning: Meaning,
  span: Span,
  naming?: ClassEntity,
  object?: Expression,
): Expression {
  switch (meaning.kind) {
    case 'variable':
      useVariable(scope, meaning, span);
      if (meaning.type.kind === 'dependent')
        return fail(
          scope,
          span,
          'invalid-auto',
          `\`${meaning.name}\` is used in its own initialiser, before its type is known`,
        );
      return hasError(meaning.type) ? poison(span) : reachVariable(scope, meaning, span);
    case 'enumerator':
      return make({ kind: 'integer', value: meaning.value, source: meaning }, meaning.type, span);
    case 'field':
      return followFields(scope, object ?? implicitObject(scope, meaning, span), [meaning], span, naming);
    case 'indirect-field': {
      const start = meaning.variable
        ? reachVariable(scope, meaning.variable, span)
        : (object ?? implicitObject(scope, meaning.path[0], span));
      return followFields(scope, start, meaning.path, span, naming);
    }
    case 'binding':
      return argumentValue(scope, meaning.name, meaning.value, span);
    case 'variable-pack':
      unexpandedPack(scope, span, meaning.name);
      return poison(span);
    default:
      return notAValue(scope, meaning, span);
  }
}

function notAValue(
  scope: Scope,
  meaning: Pick<Meaning, 'kind' | 'name' | 'span' | 'library'>,
  span: Span,
): Expression {
  const what =
    meaning.kind === 'namespace'
      ? 'a namespace'
      : meaning.kind.endsWith('template')
        ? 'a template'
        : 'a type';
  return fail(
    scope,
    span,
    'not-a-value',
    `\`${meaning.name}\` is ${what}, but a value is needed here`,
    declaredHere(meaning),
  );
}

function followFields(
  scope: Scope,
  object: Expression,
  path: readonly FieldEntity[],
  span: Span,
  naming?: ClassEntity,
): Expression {
  return path.reduce(
    (value, field) => fieldAccess(scope, value, field, span),
    naming ? viewAs(scope, object, naming) : object,
  );
}

function argumentValue(scope: Scope, name: string, argument: TemplateArgument, span: Span): Expression {
  if (argument.kind === 'value')
    return argument.type.kind === 'integer' || argument.type.kind === 'enum'
      ? integer(argument.value, argument.type, span)
      : make({ kind: 'zero' }, argument.type, span);
  if (argument.kind === 'address') {
    const { entity, type } = argument;
    if (entity.kind === 'function') useFunction(scope, entity, span);
    if (entity.kind === 'field' || (entity.kind === 'function' && entity.role !== 'free'))
      return make({ kind: 'member-pointer', member: entity }, type, span);
    const object =
      entity.kind === 'function'
        ? make({ kind: 'function', function: entity }, entity.type, span, 'lvalue')
        : variableAccess(entity, span);
    return type.kind === 'pointer' ? { ...addressOf(object), type } : object;
  }
  if (argument.kind === 'pack') unexpandedPack(scope, span, name);
  const silent = argument.kind === 'pack' || argument.kind === 'error' || argument.kind === 'dependent';
  return silent ? poison(span) : notAValue(scope, { kind: 'alias', name, span, library: true }, span);
}

export function hasImplicitObject({ self }: Scope, owner: ClassEntity | undefined): boolean {
  return (
    self?.kind === 'class' &&
    owner !== undefined &&
    (self.entity === owner || derivesFrom(self.entity, owner))
  );
}

export function selfObject(scope: Scope, span: Span): Expression {
  const pointer = reachThis(scope, span);
  return pointer.type.kind === 'pointer' ? dereference(pointer, pointer.type.target, span) : pointer;
}

function implicitObject(scope: Scope, field: FieldEntity, span: Span): Expression {
  if (hasImplicitObject(scope, classOf(field))) return selfObject(scope, span);
  if (scope.checker.unevaluated) {
    const type = classType(field.parent);
    return dereference(make({ kind: 'zero' }, { kind: 'pointer', cv: 0, target: type }, span), type, span);
  }
  return fail(
    scope,
    span,
    'missing-object',
    `\`${qualifiedName(field)}\` belongs to each object, and there is no object here`,
    { help: `Write \`object.${field.name}\`, or make the member \`static\`.` },
  );
}
