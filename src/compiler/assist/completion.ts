import type { Span } from '../../ir/span';
import type { Parent } from '../check/model';
import { lookupQualified } from '../check/names/lookup';
import type { Scope } from '../check/names/scope';
import { type Meaning, namesType } from '../check/names/symbols';
import { namesIn } from '../check/names/unknown';
import { STANDARD_KEYWORDS } from '../lex/keywords';
import { normalizeText } from '../lex/spliced-text';
import { isWord, type Token } from '../lex/token';
import { spellMacro } from '../preprocess/macro';
import { compareStarts } from '../spans';
import { type Analysis, isDefinedBefore } from './analysis';
import { declarationOf, documentationOf, kindOf } from './describe';
import { KEYWORD_EXPLANATIONS } from './explanations';
import { containerAt, isAccessor } from './resolve';
import { endOf, tokenBefore } from './token-list';
import type { Completion } from './types';

export function complete(analysis: Analysis, caret: Span): Completion[] {
  const tokens = analysis.tokensOf(caret.file);
  const last = tokenBefore(tokens, caret);
  if (inCommentOrLiteral(analysis, tokens[last], caret)) return [];
  const typing = last >= 0 && isWord(tokens[last]) && compareStarts(caret, endOf(tokens[last].span)) <= 0;
  const before = last - Number(typing);
  const start = typing ? tokens[last].span : caret;
  const scope = analysis.scopeAt(caret.file, caret);
  if (!scope) return [];
  if (!isAccessor(tokens[before])) return unique(visibleNames(analysis, scope, start));
  const container = containerAt(analysis, tokens, before);
  const ofObject = tokens[before].text !== '::';
  if (!container) return [];
  const { owner } = container;
  if (owner.kind === 'class') analysis.program.complete(owner);
  const offered = (meaning: Meaning) =>
    (isPublic(meaning, owner) || mayBeFriend(meaning, scope)) && !(ofObject && namesType(meaning));
  return membersOf(analysis, container, offered).map(({ completion }) => completion);
}

function inCommentOrLiteral(analysis: Analysis, last: Token | undefined, caret: Span): boolean {
  const from = last ? endOf(last.span) : { line: 1, column: 1 };
  if (last && !isWord(last) && last.kind !== 'punctuator') {
    const open = last.kind === 'invalid' || last.kind === 'number';
    if (compareStarts(caret, from) < Number(open)) return true;
  }
  const lines = normalizeText(analysis.files[caret.file].text).split('\n', caret.line);
  lines[lines.length - 1] = lines[lines.length - 1].slice(0, caret.column - 1);
  const gap = lines
    .slice(from.line - 1)
    .join('\n')
    .slice(from.column - 1);
  return /\/[/*]/.test(gap.replace(/\/\/.*\n|\/\*[^]*?\*\//g, ''));
}

/** From the innermost scope outwards, with all of the student's names before any of ours. */
function visibleNames(analysis: Analysis, from: Scope, start: Span): Completion[] {
  const found: Offer[] = [];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const anyOrder = scope.kind === 'class';
    found.push(...membersOf(analysis, scope, (meaning) => anyOrder || isDefinedBefore(meaning, start)));
  }
  for (const macro of analysis.macros()) {
    if (
      !isDefinedBefore(macro, start) ||
      (macro.library && /^(?:_[A-Z_a-z]*[a-z]|WW_|__WW)/.test(macro.name))
    )
      continue;
    const completion = { label: macro.name, kind: 'macro', detail: spellMacro(macro) } as const;
    found.push({ library: macro.library, completion });
  }
  const keywords = [...KEYWORD_EXPLANATIONS.keys(), ...STANDARD_KEYWORDS].map((label): Completion => ({
    label,
    kind: 'keyword',
    documentation: KEYWORD_EXPLANATIONS.get(label),
  }));
  const whose = (library: boolean) =>
    found.filter((each) => each.library === library).map(({ completion }) => completion);
  return [
    ...whose(false),
    ...wordsOfTemplate(analysis, from, start),
    ...keywords,
    ...whose(true).sort(byUsefulness),
  ];
}

/** Among our names: what can start a statement, then what is explained, then the shortest. */
function byUsefulness(a: Completion, b: Completion): number {
  const rank = ({ kind, documentation }: Completion) =>
    (kind === 'constant' || kind === 'macro' ? 4 : kind === 'type' ? 2 : 0) + Number(!documentation);
  return rank(a) - rank(b) || a.label.length - b.label.length;
}

/** A template that nothing uses yet is not checked, so offer the words that it holds so far. */
function wordsOfTemplate(analysis: Analysis, scope: Scope, start: Span): Completion[] {
  if (scope.kind !== 'namespace') return [];
  const tokens = analysis.tokensOf(start.file);
  const template = analysis.parsed.units
    .flatMap(({ items }) => items)
    .findLast(
      (item) =>
        item.kind !== 'library' && item.span.file === start.file && compareStarts(item.span, start) < 0,
    );
  if (template?.kind !== 'template' || compareStarts(endOf(template.span), start) < 0) return [];
  return tokens
    .slice(tokenBefore(tokens, template.span) + 1, tokenBefore(tokens, start) + 1)
    .filter(
      ({ kind, text }, at, all) =>
        kind === 'identifier' &&
        !isAccessor(all[at - 1]) &&
        lookupQualified(scope, { name: text }).length === 0,
    )
    .map(({ text }) => ({ label: text, kind: 'variable' }));
}

interface Offer {
  readonly library: boolean;
  readonly completion: Completion;
}

function membersOf(analysis: Analysis, scope: Scope, offered: (meaning: Meaning) => boolean): Offer[] {
  return [...new Set(namesIn(scope))].flatMap((name) => {
    const meanings = lookupQualified(scope, { name }).filter(offered);
    const meaning = meanings.find((each) => !each.library) ?? meanings.at(0);
    if (!meaning || isObsolete(meaning) || (meaning.kind === 'variable' && meaning.hidden)) return [];
    const detail = declarationOf(analysis, meaning);
    const completion = {
      label: name,
      kind: kindOf(meaning),
      detail,
      documentation: documentationOf(analysis, meanings),
    };
    return { library: meaning.library, completion };
  });
}

function isObsolete({ library, attributes }: Meaning): boolean {
  return library && (attributes?.unsupported ?? attributes?.deprecated) !== undefined;
}

function isPublic(meaning: Meaning, owner: Parent): boolean {
  if (owner.kind !== 'class') return true;
  if (meaning.parent === owner || owner.bases.length === 0) return (meaning.access ?? 'public') === 'public';
  return owner.bases.some(({ access, entity }) => access === 'public' && isPublic(meaning, entity));
}

/** Code in any class is offered all the members of the student's classes. */
function mayBeFriend({ library }: Meaning, { owner }: Scope): boolean {
  return !library && (owner.kind === 'class' || owner.parent?.kind === 'class');
}

function unique(completions: readonly Completion[]): Completion[] {
  const seen = new Set<string>();
  return completions.filter(({ label }) => !seen.has(label) && seen.add(label));
}
