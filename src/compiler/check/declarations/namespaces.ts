import type * as ast from '../../parse/ast';
import { constructorsOf } from '../classes/special-members';
import type { NamespaceEntity } from '../model';
import { createNamespace } from '../names/entities';
import { lookupName, resolveQualifiers } from '../names/resolve';
import { addName, declaredIn, declaringScope, inLibrary, observeName, observeScope } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR, keyOf } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { error } from '../report';
import { expandPack } from '../templates/packs';

export function openNamespace(scope: Scope, node: ast.NamespaceDefinition): Scope {
  const name = node.name?.text ?? '';
  let entity = scope.names.get(name)?.find((each) => each.kind === 'namespace');
  if (!entity) {
    entity = createNamespace(scope, name, node.name?.span ?? node.span);
    addName(scope, name, entity);
    if (node.inline || name === '')
      (scope.directives ??= []).push({ target: entity.scope, library: entity.library, inline: true });
  }
  observeScope(entity.scope, node.span);
  return entity.scope;
}

function resolveNamespace(scope: Scope, name: ast.Name): NamespaceEntity | undefined {
  const found = lookupName(scope, name, true);
  if (typeof found === 'string') return undefined;
  const entity = found.meanings.find((each) => each.kind === 'namespace');
  if (entity) observeName(scope, name.last.span, entity);
  else if (found.meanings.length === 0) reportUnknown(scope, name.last, found.container, 'scope');
  else error(scope, name.span, 'not-a-scope', `\`${keyOf(name.last)}\` is not a namespace`);
  return entity;
}

export function declareNamespaceAlias(scope: Scope, node: ast.NamespaceAlias): void {
  const entity = resolveNamespace(scope, node.target);
  if (entity && !scope.names.get(node.name.text)?.includes(entity)) addName(scope, node.name.text, entity);
}

export function useNamespace(scope: Scope, node: ast.UsingDirective): void {
  const entity = resolveNamespace(scope, node.name);
  if (entity)
    (scope.directives ??= []).push({
      target: entity.scope,
      library: inLibrary(scope, node.span),
      inline: false,
    });
}

/** The name that a using-declaration introduces. `using Base::Base` inherits constructors. */
export function keyOfUsing({ qualifiers, last }: ast.Name): string {
  const owner = qualifiers.at(-1);
  const key = keyOf(last);
  return owner?.kind === 'identifier' && owner.text === key ? CONSTRUCTOR : key;
}

export function declareUsing(written: Scope, name: ast.Name, pack: boolean): void {
  if (pack) {
    expandPack(written, name, (inner) => declareUsing(inner, name, false));
    return;
  }
  const scope = declaringScope(written);
  const base = scope.kind === 'class' ? resolveQualifiers(written, name) : undefined;
  if (
    typeof base === 'object' &&
    base.owner.kind === 'class' &&
    (keyOfUsing(name) === CONSTRUCTOR || base.owner.name === keyOf(name.last))
  ) {
    for (const constructor of constructorsOf(base.owner)) {
      if (
        constructor.kind !== 'function' ||
        !constructor.detail.special ||
        constructor.type.parameters.length > 1 ||
        (constructor.detail.special === 'default-constructor' && constructor.type.parameters.length > 0)
      )
        addName(scope, CONSTRUCTOR, constructor);
    }
    return;
  }
  const found = lookupName(written, name);
  if (typeof found === 'string') return;
  const key = keyOf(name.last);
  if (found.meanings.length === 0) reportUnknown(written, name.last, found.container, 'name');
  else observeName(written, name.last.span, found.meanings[0]);
  for (const meaning of [...found.meanings]) {
    if (!declaredIn(scope, key).includes(meaning)) addName(scope, key, meaning);
  }
}
