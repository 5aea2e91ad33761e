import type { Diagnostic } from '../../ir/diagnostic';
import type { Token } from '../lex/token';
import { nearestName } from '../typos';
import type { Parser } from './parser';
import { syntaxError } from './syntax-errors';

/** The keyword that an undeclared word was probably meant to be. */
export function misspeltKeyword(
  p: Parser,
  { kind, text, span, origin }: Token,
  candidates: readonly string[],
): { keyword: string; diagnostic: Diagnostic } | undefined {
  if (kind !== 'identifier' || p.names.lookup(p.scope, text)) return undefined;
  const keyword = /^els?e?if$/.test(text) ? 'else if' : nearestName(text, candidates);
  if (!keyword) return undefined;
  const underscores = keyword.startsWith('__') ? ' It has two underscores at each end.' : '';
  const fix = origin ? undefined : { title: `Change to \`${keyword}\``, edits: [{ span, text: keyword }] };
  const help = `Did you mean \`${keyword}\`?${underscores}`;
  return {
    keyword,
    diagnostic: syntaxError('misspelt-keyword', `\`${text}\` is not a keyword`, span, help, fix),
  };
}
