import type * as ast from '../../parse/ast';
import { introduce } from '../declarations/introduce';
import { classType, ERROR } from '../model';
import type { Access, ClassEntity, Type } from '../model';
import { createClass, identity } from '../names/entities';
import { lookupName } from '../names/resolve';
import { declaredIn, declaringScope, inLibrary, observeName, reenter } from '../names/scope';
import type { Scope } from '../names/scope';
import { isQualified, keyOf } from '../names/symbols';
import type { IndirectField } from '../names/symbols';
import { declaredHere, failType } from '../report';
import { resolveTypeName } from '../types/resolve';
import { completeClass } from './complete';

/** Finds or makes the class of this name in exactly this scope. */
export function declareClassName(
  scope: Scope,
  part: ast.NamePart,
  key: ast.ClassKey,
  defining = false,
): ClassEntity {
  const name = keyOf(part);
  const library = inLibrary(scope, part.span);
  let entity = declaredIn(scope, name).find(
    (each): each is ClassEntity =>
      each.kind === 'class' && (each.library === library || !defining || !each.detail.definition),
  );
  if (!entity) {
    entity = createClass(scope, name, part.span, key);
    introduce(scope, entity);
  }
  observeName(scope, part.span, entity);
  return entity;
}

/** `struct S`, which declares `S` if it is new. */
export function resolveElaborated(scope: Scope, { key, name }: ast.ElaboratedSpecifier): Type {
  const found = lookupName(scope, name, true);
  if (key === 'enum' || isQualified(name) || typeof found === 'string' || found.meanings.length > 0)
    return resolveTypeName(scope, name, false, true);
  let home = scope;
  while (home.parent && home.kind !== 'namespace' && home.kind !== 'block') home = home.parent;
  return classType(declareClassName(home, name.last, key));
}

export function declareClass(written: Scope, node: ast.ClassSpecifier): Type {
  const { name } = node;
  const scope = declaringScope(written);
  let entity: ClassEntity;
  if (name && isQualified(name)) {
    const type = resolveTypeName(written, name, false, true);
    if (type.kind !== 'class') return ERROR;
    entity = type.entity;
    if (entity.scope.parent) entity.scope.parent = reenter(written, entity.scope.parent);
  } else {
    entity = name
      ? declareClassName(scope, name.last, node.key, true)
      : createClass(scope, '', node.span, node.key);
  }
  if (entity.detail.definition)
    return failType(
      scope,
      name?.span ?? node.span,
      'redefinition',
      `\`${entity.name}\` is already defined`,
      declaredHere(entity, 'The first definition is here.'),
    );
  entity.detail.definition = node;
  entity.span = name?.last.span ?? node.span;
  entity.library = inLibrary(scope, entity.span);
  if (!entity.detail.lazy) completeClass(entity);
  return classType(entity);
}

export function isAnonymousAggregate({ specifiers: { type }, declarators }: ast.SimpleDeclaration): boolean {
  return declarators.length === 0 && type?.kind === 'class' && !type.name;
}

/** Makes the members of an anonymous struct or union visible in the scope around it. */
export function exposeAnonymousMembers(
  scope: Scope,
  entity: ClassEntity,
  way: Pick<IndirectField, 'variable' | 'path'>,
  access?: Access,
): void {
  completeClass(entity);
  for (const field of entity.fields) {
    const inner = { variable: way.variable, path: [...way.path, field] };
    if (field.name !== '')
      introduce(scope, {
        kind: 'indirect-field',
        ...identity(scope, field.name, field.span),
        ...inner,
        access,
      });
    else if (field.type.kind === 'class') exposeAnonymousMembers(scope, field.type.entity, inner, access);
  }
}
