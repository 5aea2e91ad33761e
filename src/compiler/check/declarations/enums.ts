import type * as ast from '../../parse/ast';
import { checkIntegral, constantOf } from '../expressions/constants';
import { INT, LONG, unqualified, UNSIGNED, UNSIGNED_LONG } from '../model';
import type { EnumEntity, EnumeratorEntity, Type } from '../model';
import { createEnum, identity } from '../names/entities';
import { declaredIn, declaringScope, inLibrary, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { keyOf } from '../names/symbols';
import { declaredHere, error, quote } from '../report';
import { fits, promoted } from '../types/relations';
import { resolveTypeId } from '../types/resolve';
import { readAttributes } from './attributes';
import { introduce } from './introduce';

export function declareEnum(written: Scope, node: ast.EnumSpecifier): Type {
  const scope = declaringScope(written);
  const name = node.name ? keyOf(node.name.last) : '';
  const span = node.name?.span ?? node.span;
  let entity = name
    ? declaredIn(scope, name).find(
        (each): each is EnumEntity => each.kind === 'enum' && each.library === inLibrary(scope, span),
      )
    : undefined;
  if (entity && node.enumerators && entity.enumerators.length > 0) {
    error(scope, span, 'redefinition', `\`${name}\` is already defined`, declaredHere(entity));
    return { kind: 'enum', cv: 0, entity };
  }
  if (!entity) {
    entity = createEnum(scope, name, span, node.scoped, node.scoped || node.underlying !== undefined);
    entity.attributes = readAttributes(scope, node.attributes);
    introduce(scope, entity);
  }
  if (node.name) observeName(scope, span, entity);
  if (node.underlying) {
    const underlying = unqualified(resolveTypeId(scope, node.underlying));
    if (underlying.kind === 'integer') entity.underlying = underlying;
    else if (underlying.kind !== 'error')
      error(
        scope,
        node.underlying.span,
        'invalid-type',
        `an enumeration must be based on an integer type, not ${quote(underlying)}`,
      );
  }
  const type: Type = { kind: 'enum', cv: 0, entity };
  if (!node.enumerators) return type;
  declareEnumerators(scope, entity, node.enumerators);
  const { enumerators } = entity;
  if (!entity.fixed)
    entity.underlying =
      [UNSIGNED, INT, UNSIGNED_LONG].find((each) => enumerators.every(({ value }) => fits(value, each))) ??
      LONG;
  for (const enumerator of enumerators) enumerator.type = type;
  return type;
}

/** Until the closing brace, each enumerator has an integer type. */
function declareEnumerators(outer: Scope, entity: EnumEntity, nodes: readonly ast.Enumerator[]): void {
  const { scope } = entity;
  let value = -1n;
  let type: Type = INT;
  for (const node of nodes) {
    value++;
    if (node.value) {
      const given = checkIntegral(scope, node.value, 'the value of an enumerator');
      const constant = constantOf(scope, given, 'the value of an enumerator');
      if (constant?.kind === 'integer') [value, type] = [constant.value, promoted(given.type)];
    }
    if (entity.fixed) type = entity.underlying;
    if (type.kind === 'integer' && !fits(value, type)) {
      if (entity.fixed)
        error(scope, node.span, 'invalid-enumerator', `${value} does not fit in ${quote(type)}`);
      type = LONG;
    }
    const enumerator: EnumeratorEntity = {
      kind: 'enumerator',
      ...identity(scope, node.name.text, node.name.span),
      type,
      value,
      attributes: readAttributes(scope, node.attributes),
    };
    entity.enumerators.push(enumerator);
    introduce(scope, enumerator);
    if (!entity.scoped) introduce(outer, enumerator);
    observeName(scope, node.name.span, enumerator);
  }
}
