import type * as ast from '../../parse/ast';
import { defer } from '../names/scope';
import type { Deferred, Scope } from '../names/scope';
import { keyOf, templateArgumentsOf } from '../names/symbols';
import { declaredName, rememberOutOfLine } from '../templates/out-of-line';
import { declare, linkagePlacement } from './declare';
import type { Placement } from './declare';
import { functionKey, isFunctionDeclarator } from './functions';
import { keyOfUsing, openNamespace } from './namespaces';

/** The names whose lookup needs this declaration to have been made. */
export function keysDeclaredBy(node: ast.Declaration): readonly string[] {
  switch (node.kind) {
    case 'template':
      return keysDeclaredBy(node.declaration);
    case 'function':
      return [functionKey(node)];
    case 'unparsed-function':
      return [keyOf(node.name)];
    case 'unparsed-group':
      return node.names;
    case 'linkage':
      return node.braced ? [] : node.declarations.flatMap(keysDeclaredBy);
    case 'alias':
    case 'namespace-alias':
    case 'deduction-guide':
      return [node.name.text];
    case 'using':
      return node.names.map(({ name }) => keyOfUsing(name));
    case 'simple': {
      const { specifiers, declarators } = node;
      const { type } = specifiers;
      const keys = declarators.flatMap(({ declarator }) =>
        !declarator.name
          ? []
          : isFunctionDeclarator(declarator)
            ? functionKey({ specifiers, declarator })
            : keyOf(declarator.name.last),
      );
      const tagged =
        type?.kind === 'class' ||
        type?.kind === 'enum' ||
        (type?.kind === 'elaborated' &&
          type.key !== 'enum' &&
          (keys.length === 0 || specifiers.keywords.has('typedef')));
      if (tagged && type.name) keys.push(keyOf(type.name.last));
      if (type?.kind === 'enum' && !type.scoped)
        keys.push(...(type.enumerators ?? []).map(({ name }) => name.text));
      return keys;
    }
    default:
      return [];
  }
}

/** Leaves a declaration to be made when one of its names is first looked up. */
export function deferDeclaration(
  scope: Scope,
  node: ast.Declaration,
  keys: readonly string[],
  placement: Placement,
  home = scope,
): void {
  const make = onLookup(scope, node, placement);
  for (const key of keys) defer(home, key, make);
}

/** Makes a declaration once. Of a group it makes only those with the key, as if each had been deferred alone. */
function onLookup(scope: Scope, node: ast.Declaration, placement: Placement): Deferred {
  if (node.kind === 'unparsed-group') {
    let members: { readonly keys: readonly string[]; readonly make: Deferred }[] | undefined;
    return (key) => {
      members ??= node
        .parse()
        .map((each) => ({ keys: keysDeclaredBy(each), make: onLookup(scope, each, placement) }));
      for (const { keys, make } of members) if (keys.includes(key)) make(key);
    };
  }
  let done = false;
  return () => {
    if (done) return;
    done = true;
    declare(scope, node, placement);
  };
}

/** Indexes a declaration of one of our headers by name. Most are never looked at again. */
export function indexLibrary(scope: Scope, node: ast.Declaration, placement: Placement): void {
  if (node.kind === 'namespace') {
    const inner = openNamespace(scope, node);
    for (const each of node.declarations) indexLibrary(inner, each, placement);
  } else if (node.kind === 'linkage') {
    const linked = { ...linkagePlacement(node), late: true };
    for (const each of node.declarations) indexLibrary(scope, each, linked);
  } else if (node.kind === 'using-namespace' || node.kind === 'namespace-alias') {
    declare(scope, node, placement);
  } else {
    const name = declaredName(node);
    const home = name?.qualifiers.length ? namespaceNamed(scope, name) : scope;
    if (home) deferDeclaration(scope, node, keysDeclaredBy(node), placement, home);
    else if (name) rememberOutOfLine(scope, node, name);
  }
}

/** The namespace that qualifies a name, as in `struct std::hash<T>`, without setting off any declaration. */
function namespaceNamed(start: Scope, { qualifiers }: ast.Name): Scope | undefined {
  for (let outer: Scope | undefined = start; outer; outer = outer.parent) {
    const found = qualifiers.reduce<Scope | undefined>((scope, part) => {
      if (part.kind !== 'identifier' || templateArgumentsOf(part)) return undefined;
      return scope?.names.get(part.text)?.find((each) => each.kind === 'namespace')?.scope;
    }, outer);
    if (found) return found;
  }
  return undefined;
}
