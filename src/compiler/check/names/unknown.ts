import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { nearestName } from '../../typos';
import { WORK } from '../checker';
import { allBases } from '../classes/hierarchy';
import { classType, qualifiedName } from '../model';
import type { Parent } from '../model';
import { error, insertBefore, quote, replaceWith, textAt, unsupported } from '../report';
import type { Advice } from '../report';
import { belongsToCublas, isAbsentFromCuda, isAbsentFromStd, isPlainlyAbsentFromStd } from './absent';
import { headerDeclaring } from './homes';
import { globalScope, lookupMember, lookupQualified } from './lookup';
import type { Scope } from './scope';
import { keyOf, namesType } from './symbols';

/** Every name that a scope offers, its bases' and nominated namespaces' included. */
export function namesIn(scope: Scope, seen = new Set<Scope>()): string[] {
  if (seen.has(scope)) return [];
  seen.add(scope);
  const bases = scope.kind === 'class' && scope.owner.kind === 'class' ? allBases(scope.owner) : [];
  const others = [
    ...bases.map((base) => base.scope),
    ...(scope.directives ?? []).map(({ target }) => target),
  ];
  const own = [...scope.names.keys(), ...(scope.pending?.keys() ?? [])].filter((name) =>
    /^(?!__ww)\w+$/.test(name),
  );
  return [...own, ...others.flatMap((other) => namesIn(other, seen))];
}

/** Innermost first. */
function namesVisibleFrom(scope: Scope | undefined): string[] {
  return scope ? [...namesIn(scope), ...namesVisibleFrom(scope.parent)] : [];
}

function suggestion(
  scope: Scope,
  span: Span,
  name: string,
  candidates: readonly string[],
): Advice | undefined {
  scope.checker.budget.spend(candidates.length * WORK.spelling);
  const nearest = nearestName(name, candidates);
  if (!nearest) return undefined;
  // Where the name came out of a macro, the span holds the macro's name instead.
  return {
    help: `Did you mean \`${nearest}\`?`,
    ...(textAt(scope, span) === name && { fix: replaceWith(span, nearest) }),
  };
}

function includeAdvice(span: Span, fullName: string): Advice | undefined {
  const header = headerDeclaring(fullName);
  if (!header) return undefined;
  const top = { file: span.file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  return {
    help: `\`${fullName}\` needs \`#include <${header}>\`.`,
    fix: insertBefore(top, `#include <${header}>\n`, `Include <${header}>`),
  };
}

function adviceForUnqualified(scope: Scope, span: Span, name: string): Advice {
  for (let owner: Parent | undefined = scope.owner; owner; owner = owner.parent) {
    const member = owner.kind === 'class' ? lookupMember(owner, { name }).at(0) : undefined;
    if (!member) continue;
    const notes = [
      {
        text: `\`${name}\` is in a base class that depends on a template parameter, where a plain name is not looked for.`,
        span: member.span,
      },
    ];
    if (namesType(member) || !scope.self) return { notes, help: "Put the base's name and `::` before it." };
    return { notes, help: `Write \`this->${name}\`.`, fix: insertBefore(span, 'this->', 'Add `this->`') };
  }
  const ended = scope.frame?.ended.findLast((variable) => variable.name === name);
  if (ended) {
    return {
      notes: [{ text: `This \`${name}\` lives only until the end of its loop or block.`, span: ended.span }],
      help: `Declare \`${name}\` before that loop or block to use it afterwards.`,
    };
  }
  for (const [space] of globalScope(scope).names.values()) {
    if (
      space?.kind !== 'namespace' ||
      space.name.startsWith('__') ||
      lookupQualified(space.scope, { name }).length === 0
    )
      continue;
    const full = `${space.name}::${name}`;
    return {
      help: `Did you mean \`${full}\`?`,
      ...(textAt(scope, span) === name && { fix: replaceWith(span, full) }),
    };
  }
  return (
    includeAdvice(span, name) ??
    suggestion(scope, span, name, namesVisibleFrom(scope)) ??
    includeAdvice(span, `std::${name}`) ?? {
      help: `Check the spelling, and declare \`${name}\` above the line that first uses it.`,
    }
  );
}

function isStd({ owner }: Scope): boolean {
  return owner.kind === 'namespace' && qualifiedName(owner) === 'std';
}

function namesWhatWeLack(scope: Scope, container: Scope | undefined, name: string): boolean {
  if (container) return isStd(container) && isAbsentFromStd(name);
  if (isAbsentFromCuda(name)) return true;
  if (belongsToCublas(name))
    return scope.checker.files.some((file) => file.library && file.name === 'cublas_v2.h');
  const usesStd = globalScope(scope).directives?.some(({ target }) => isStd(target)) ?? false;
  return usesStd && isPlainlyAbsentFromStd(name);
}

/** Reports a name that lookup did not find, in `container` if it was qualified or a member. */
export function reportUnknown(
  scope: Scope,
  part: ast.NamePart,
  container: Scope | undefined,
  wanted: 'name' | 'type' | 'scope',
): void {
  const name = keyOf(part);
  // Template arguments are no part of the misspelt word.
  const span =
    part.kind === 'identifier' && part.templateArguments && textAt(scope, part.span)?.startsWith(name)
      ? { ...part.span, endColumn: part.span.column + name.length }
      : part.span;
  const owner = container?.owner;
  if (name === '' || (owner?.kind === 'class' && owner.detail.broken)) return;
  const code =
    owner && owner.kind !== 'namespace'
      ? 'unknown-member'
      : wanted === 'type'
        ? 'unknown-type'
        : 'unknown-name';
  if (scope.checker.trap) {
    error(
      scope,
      span,
      code,
      `there is no \`${name}\`${owner?.kind === 'class' ? ` in ${quote(classType(owner))}` : ''}`,
    );
    return;
  }
  // Later uses of the same unknown name are the same mistake.
  const mistake = `unknown:${(owner ?? scope.owner).id}:${name}`;
  if (scope.checker.reported.has(mistake)) return;
  scope.checker.reported.add(mistake);
  if (namesWhatWeLack(scope, container, name)) {
    unsupported(scope, span, isAbsentFromStd(name) ? `\`std::${name}\`` : `\`${name}\``);
  } else if (container && owner?.parent) {
    const where = owner.kind === 'class' ? quote(classType(owner)) : `\`${qualifiedName(owner)}\``;
    const advice =
      includeAdvice(span, `${qualifiedName(owner)}::${name}`) ??
      suggestion(scope, span, name, namesIn(container));
    error(scope, span, code, `${where} has no member named \`${name}\``, advice);
  } else {
    error(
      scope,
      span,
      code,
      wanted === 'type' ? `\`${name}\` is not a known type` : `\`${name}\` is not declared`,
      adviceForUnqualified(scope, span, name),
    );
  }
}
