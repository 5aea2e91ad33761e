import type * as ast from '../../parse/ast';
import type { TemplateArgument, Type } from '../model';
import { addName, childScope } from '../names/scope';
import type { Scope } from '../names/scope';
import type { Binding, Meaning, VariablePack } from '../names/symbols';
import { error } from '../report';
import { isDependent } from '../types/relations';

interface Mentions {
  /** The first word of every name under a node, and `this`. */
  readonly all: Set<string>;
  /** Those that lie outside any nested expansion. */
  readonly unexpanded: Set<string>;
}

const mentionsByNode = new WeakMap<object, Mentions>();

type Syntax = Partial<Pick<ast.Name, 'qualifiers' | 'last' | 'global'>> & {
  readonly kind?: string;
  readonly pack?: unknown;
  readonly declarator?: ast.Declarator;
  readonly name?: Partial<ast.Identifier>;
  readonly body?: unknown;
};

function collect(node: Syntax, mentions: Mentions, expanded: boolean, root: boolean): void {
  const expands =
    node.pack === true ||
    node.declarator?.pack === true ||
    node.kind === 'pack-expansion' ||
    node.kind === 'fold' ||
    node.kind === 'sizeof-pack';
  const inside = expanded || (expands && !root);
  const first = node.qualifiers?.at(0) ?? node.last;
  const word =
    first?.kind === 'identifier' && !node.global
      ? first.text
      : node.kind === 'this'
        ? 'this'
        : node.kind === 'sizeof-pack' || node.kind === 'variable'
          ? node.name?.text
          : undefined;
  if (word !== undefined) {
    mentions.all.add(word);
    if (!inside) mentions.unexpanded.add(word);
  }
  for (const [key, child] of Object.entries<unknown>(node)) {
    if (typeof child === 'object' && child !== null && key !== 'span')
      collect(child, mentions, inside, false);
  }
}

export function mentionsOf(node: ast.Node): Mentions {
  let mentions = mentionsByNode.get(node);
  if (!mentions) {
    mentions = { all: new Set(), unexpanded: new Set() };
    collect(node as Syntax, mentions, false, true);
    mentionsByNode.set(node, mentions);
  }
  return mentions;
}

/** Finds parameters and locals without setting off any lazy declaration. */
function findLocal(start: Scope, name: string, wholePack: boolean): Meaning | undefined {
  for (let scope: Scope | undefined = start; scope && scope.kind !== 'namespace'; scope = scope.parent) {
    const found = scope.names.get(name);
    if (found && !(wholePack && scope.kind === 'expansion')) return found[0];
  }
  return undefined;
}

export function mentionsDependent(scope: Scope, node: ast.Node): boolean {
  return [...mentionsOf(node).all].some((name) => {
    const meaning = findLocal(scope, name, false);
    if (meaning?.kind === 'binding') return isDependent(meaning.value);
    return (
      meaning?.kind === 'variable-pack' || (meaning?.kind === 'variable' && meaning.storage === 'parameter')
    );
  });
}

export function mentionsTemplateParameter(scope: Scope, node: ast.Node): boolean {
  return [...mentionsOf(node).all].some((name) => findLocal(scope, name, false)?.kind === 'binding');
}

export function findPack(scope: Scope, name: string): Binding | VariablePack | undefined {
  const meaning = findLocal(scope, name, true);
  return meaning?.kind === 'variable-pack' || (meaning?.kind === 'binding' && meaning.value.kind === 'pack')
    ? meaning
    : undefined;
}

export function lengthOfPack(pack: Binding | VariablePack): number {
  return pack.kind === 'variable-pack' ? pack.items.length : itemsOf(pack.value).length;
}

export function itemsOf(argument: TemplateArgument): readonly TemplateArgument[] {
  return argument.kind === 'pack' ? argument.items : [argument];
}

/** What `pattern...` repeats, if the argument is still such an expansion. */
export function expandedPattern(argument: TemplateArgument | undefined): Type | undefined {
  return argument?.kind === 'dependent' && argument.pattern.form === 'expansion'
    ? argument.pattern.of
    : undefined;
}

export function mentionsPack(scope: Scope, node: ast.Node): boolean {
  return [...mentionsOf(node).unexpanded].some((name) => findPack(scope, name));
}

/**
 * Resolves `node` once for each element of the packs that it names. In a pattern, a pack's one element is itself
 * an expansion, and `keepExpansion` wraps the result to match.
 */
export function expandPack<Result>(
  scope: Scope,
  node: ast.Node,
  resolve: (scope: Scope) => Result,
  keepExpansion?: (result: Result) => Result,
): Result[] {
  const packs = [...mentionsOf(node).unexpanded].flatMap((name) => findPack(scope, name) ?? []);
  if (packs.length === 0) {
    error(scope, node.span, 'invalid-pack-expansion', 'there is no pack here for `...` to expand');
    return [];
  }
  const open = packs.find((pack) => pack.kind === 'binding' && itemsOf(pack.value).some(expandedPattern));
  const length = lengthOfPack(open ?? packs[0]);
  if (!scope.dependent && packs.some((pack) => lengthOfPack(pack) !== length)) {
    error(scope, node.span, 'invalid-pack-expansion', 'the packs in this expansion have different lengths');
    return [];
  }
  return Array.from({ length }, (_, index) => {
    const inner = childScope(scope, 'expansion');
    let stillOpen = false;
    for (const pack of packs) {
      if (index >= lengthOfPack(pack)) continue;
      if (pack.kind === 'variable-pack') {
        addName(inner, pack.name, pack.items[index]);
        continue;
      }
      const item = itemsOf(pack.value)[index];
      const pattern = expandedPattern(item);
      stillOpen ||= pattern !== undefined;
      addName(inner, pack.name, {
        kind: 'binding',
        name: pack.name,
        span: pack.span,
        library: false,
        value: pattern ?? item,
      });
    }
    const result = resolve(inner);
    return stillOpen && keepExpansion ? keepExpansion(result) : result;
  });
}
