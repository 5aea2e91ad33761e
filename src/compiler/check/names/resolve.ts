import type * as ast from '../../parse/ast';
import { checkAccess } from '../classes/access';
import { completeClass } from '../classes/complete';
import { qualifiedName } from '../model';
import type { Type } from '../model';
import { checkAvailable, error, quote } from '../report';
import { sameType } from '../types/relations';
import { resolveDecltype, typeOfMeaning } from '../types/resolve';
import { isSurelyInStd } from './clashes';
import { globalScope, lookupQualified, lookupUnqualified } from './lookup';
import { inLibrary, NOTHING, observeName } from './scope';
import type { Scope } from './scope';
import { isCallable, keyOf, namesType } from './symbols';
import type { Meaning } from './symbols';
import { reportUnknown } from './unknown';

/** `error` has been reported, and `dependent` cannot be known until a template is instantiated. */
export type Unresolved = 'error' | 'dependent';

export interface Found {
  readonly meanings: readonly Meaning[];
  /** What the qualifiers named. */
  readonly container?: Scope;
}

/** The scope that `a::b::` names, or undefined for a name without qualifiers. */
export function resolveQualifiers(
  scope: Scope,
  name: ast.Name,
  count = name.qualifiers.length,
): Scope | Unresolved | undefined {
  let container = name.global ? globalScope(scope) : undefined;
  for (let index = 0; index < count; index++) {
    const part = name.qualifiers[index];
    let next: Scope | Unresolved;
    if (part.kind === 'decltype') {
      next = scopeOfType(scope, resolveDecltype(scope, part.expression), part);
    } else {
      const meanings = lookupPart(scope, container, part, true);
      if (meanings.length === 0) {
        reportUnknown(scope, part, container, 'scope');
        return 'error';
      }
      const meaning = chooseMeaning(scope, part, meanings, container);
      next =
        meaning.kind === 'namespace'
          ? meaning.scope
          : scopeOfType(scope, typeOfMeaning(scope, meaning, part), part);
    }
    if (typeof next === 'string') return next;
    container = next;
  }
  return container;
}

function scopeOfType(scope: Scope, type: Type, { span }: ast.Node): Scope | Unresolved {
  if (type.kind === 'error' || type.kind === 'dependent') return type.kind;
  if (type.kind === 'enum') return type.entity.scope;
  if (type.kind !== 'class') {
    error(scope, span, 'not-a-scope', `${quote(type)} is not a class or a namespace, so it has no members`);
    return 'error';
  }
  if (completeClass(type.entity) || type.entity.detail.state === 'completing') return type.entity.scope;
  error(
    scope,
    span,
    'incomplete-type',
    `${quote(type)} is declared but not defined, so its members are unknown`,
  );
  return 'error';
}

function lookupPart(
  scope: Scope,
  container: Scope | undefined,
  part: ast.NamePart,
  typesOnly: boolean,
): readonly Meaning[] {
  const query = { name: keyOf(part), fromLibrary: inLibrary(scope, part.span), typesOnly };
  if (query.name === '') return NOTHING;
  return container ? lookupQualified(container, query) : lookupUnqualified(scope, query);
}

/** Looks a name up. Finding nothing is for the caller to report. */
export function lookupName(scope: Scope, name: ast.Name, typesOnly = false): Found | Unresolved {
  const container = resolveQualifiers(scope, name);
  if (typeof container === 'string') return container;
  const meanings = lookupPart(scope, container, name.last, typesOnly);
  return { meanings: meanings.length > 1 ? preferStudents(scope, meanings) : meanings, container };
}

/** Our headers expose more names than the real ones might, so a clash with one is settled for the student. */
function preferStudents(scope: Scope, meanings: readonly Meaning[]): readonly Meaning[] {
  if (meanings.every(isCallable)) return meanings;
  const own = meanings.filter((each) => !each.library);
  if (
    own.length === 0 ||
    (!isCallable(own[0]) && meanings.some((each) => each.library && isSurelyInStd(scope, each)))
  )
    return meanings;
  return own.every(isCallable) ? meanings.filter(isCallable) : own;
}

/** The one thing that a name stands for, checked for ambiguity and access. */
export function chooseMeaning(
  scope: Scope,
  part: ast.NamePart,
  found: readonly Meaning[],
  container?: Scope,
): Meaning {
  const first = found.length === 1 ? found[0] : chooseAmong(scope, part, preferStudents(scope, found));
  observeName(scope, part.span, first);
  if (first.attributes) checkAvailable(scope, part.span, first);
  checkAccess(scope, part.span, first, container?.owner.kind === 'class' ? container.owner : undefined);
  return first;
}

function chooseAmong(scope: Scope, part: ast.NamePart, meanings: readonly Meaning[]): Meaning {
  const first = meanings.find(({ library }) => !library) ?? meanings[0];
  const rival = meanings.find((other) => !isEquivalent(scope, part, first, other));
  if (rival) {
    error(
      scope,
      part.span,
      'ambiguous-name',
      `\`${first.name}\` could mean \`${qualifiedName(first)}\` or \`${qualifiedName(rival)}\``,
      {
        help:
          rival.library !== first.library
            ? `\`using namespace std\` brings in its own \`${first.name}\`. Rename yours, or write \`::${first.name}\`.`
            : 'Write the full name of the one that you mean.',
      },
    );
  }
  return first;
}

function isEquivalent(scope: Scope, part: ast.NamePart, first: Meaning, second: Meaning): boolean {
  if (first === second) return true;
  if (first.kind === 'class' && second.kind === 'class')
    return first.detail.template !== undefined && first.detail.template === second.detail.template;
  return (
    namesType(first) &&
    namesType(second) &&
    sameType(typeOfMeaning(scope, first, part), typeOfMeaning(scope, second, part))
  );
}
