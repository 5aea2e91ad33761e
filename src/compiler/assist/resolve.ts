// Looking names up from the tokens, for the places that the checker did not reach.
import type { Type } from '../check/model';
import { globalScope, lookupQualified, lookupUnqualified } from '../check/names/lookup';
import type { Scope } from '../check/names/scope';
import type { Meaning } from '../check/names/symbols';
import type { Token } from '../lex/token';
import type { Analysis } from './analysis';
import { skipTemplateArguments } from './token-list';

export function isAccessor(token: Token | undefined): boolean {
  return token?.text === '.' || token?.text === '->' || token?.text === '::';
}

/** The class, enumeration or namespace whose members may follow the `.`, `->` or `::` at this index. */
export function containerAt(analysis: Analysis, tokens: readonly Token[], index: number): Scope | undefined {
  const { text, span } = tokens[index];
  if (text !== '::') return scopeOfType(analysis.objectTypeAt(tokens[index]));
  const owner = skipTemplateArguments(tokens, index - 1);
  if (tokens[owner]?.kind !== 'identifier') {
    const scope = analysis.scopeAt(span.file, span);
    return scope && globalScope(scope);
  }
  const meanings = [...analysis.meaningsOf(tokens[owner]), ...lookUp(analysis, tokens, owner)];
  return meanings.map(scopeOfMeaning).find((scope) => scope !== undefined);
}

/** Everything that the word at this index could mean, all overloads included. */
export function lookUp(analysis: Analysis, tokens: readonly Token[], index: number): readonly Meaning[] {
  const { text: name, span } = tokens[index];
  if (!isAccessor(tokens[index - 1])) {
    const scope = analysis.scopeAt(span.file, span);
    return scope ? lookupUnqualified(scope, { name }) : [];
  }
  const container = containerAt(analysis, tokens, index - 1);
  return container ? lookupQualified(container, { name }) : [];
}

export function scopeOfType(type: Type | undefined): Scope | undefined {
  if (type?.kind === 'pointer' || type?.kind === 'reference') return scopeOfType(type.target);
  return type?.kind === 'class' || type?.kind === 'enum' ? type.entity.scope : undefined;
}

export function scopeOfMeaning(meaning: Meaning): Scope | undefined {
  if (meaning.kind === 'alias') return scopeOfType(meaning.type);
  if (meaning.kind === 'class-template') return [...meaning.instances.values()].at(-1)?.scope;
  return 'scope' in meaning ? meaning.scope : undefined;
}
