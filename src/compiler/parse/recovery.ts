// Getting back in step after a syntax error, so that one mistake gives one error.
import { pointAfter } from '../spans';
import type { Parser } from './parser';
import { missingToken, syntaxError } from './syntax-errors';

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** The position after the partner of the bracket at `open`, or -1 if it has none. */
export function afterBrackets(p: Parser, open: number): number {
  const { tokens } = p;
  const opener = tokens[open].text;
  const closer = CLOSERS[opener];
  for (let at = open, depth = 0; at < tokens.length; at++) {
    const { text } = tokens[at];
    if (text === opener) depth++;
    else if (text === closer && --depth === 0) return at + 1;
  }
  return -1;
}

export function skipBrackets(p: Parser): void {
  const end = afterBrackets(p, p.position);
  if (end >= 0) return p.seek(end);
  p.expect(CLOSERS[p.advance().text]);
}

/** A `;` missing at the end of a line costs nothing, so the next statement is parsed as usual. */
export function expectSemicolon(p: Parser): void {
  if (p.accept(';') || p.failed) return;
  const harmless =
    p.at('}') || (p.startsLine() && p.token.kind !== 'invalid' && !/^[)\]{:]$/.test(p.token.text));
  if (harmless) p.complain(missingToken(p, ';'));
  else p.fail(missingToken(p, ';'));
}

/** For a block, a class or a namespace, whose loop ends only at a `}` or the end of the file. */
export function expectClosingBrace(p: Parser): void {
  if (p.accept('}') || p.failed || p.position === p.blocksEndAt) return;
  const skippedOne = p.damage.spans.length > 0;
  const error = syntaxError(
    'missing-token',
    'expected `}` before the end of the file',
    pointAfter(p.previous.span),
  );
  if (p.tentative || !skippedOne) p.complain(error);
  p.blocksEndAt = p.position;
}

export function markDamage(p: Parser, start: number): void {
  p.damage.spans.push(p.spanFrom(start));
  const { className } = p.declaringScope;
  if (className) p.damage.names.add(className);
  for (let at = start; at < p.position; at++) {
    if (p.tokens[at].kind === 'identifier') p.damage.names.add(p.tokens[at].text);
  }
}

/** After a failure, skips the rest of the statement or declaration that began at `start`. */
export function recoverStatement(p: Parser, start: number): void {
  if (!p.resume() || p.position === p.blocksEndAt) return;
  const { column } = p.tokens[start].span;
  const openAtFailure = balance(p, start, '{', '}');
  let open = openAtFailure;
  while (!p.done && !(p.at('}') && open <= 0)) {
    const outdented = p.position > start && p.startsLine() && p.token.span.column <= column;
    if (outdented && open <= openAtFailure && !p.at('{') && !p.at('}')) break;
    const { text } = p.advance();
    if (text === '{') open++;
    if (text === '}' && --open === 0 && p.startsLine() && !p.at('else')) break;
    if (text === ';' && open <= openAtFailure) break;
  }
  markDamage(p, start);
}

/** After a failure between the parentheses that open at `start`, goes on to the body that follows them. */
export function recoverHeader(p: Parser, start: number, holdsSemicolons: boolean): void {
  if (!p.resume()) return;
  let open = balance(p, start, '(', ')');
  while (
    !p.done &&
    !p.at('{') &&
    !p.at('}') &&
    !(p.at(';') && (!holdsSemicolons || p.startsLine(p.position + 1)))
  ) {
    const { text } = p.advance();
    if (text === '(') open++;
    if (text === ')' && --open === 0 && p.tokens[start].text === '(') break;
  }
  markDamage(p, start);
}

/** Statements outside a function come in runs, usually after a `}` too many. */
export function skipStrayStatements(p: Parser, start: number): void {
  if (!p.resume()) return;
  let open = 0;
  do {
    const { text } = p.advance();
    if (text === '{' || text === '}') open += text === '{' ? 1 : -1;
  } while (!p.done && (open > 0 || p.at('}') || !p.startsLine() || p.token.span.column > 1));
  markDamage(p, start);
}

function balance(p: Parser, start: number, opener: string, closer: string): number {
  let open = 0;
  for (let at = start; at < p.position; at++) {
    open += Number(p.tokens[at].text === opener) - Number(p.tokens[at].text === closer);
  }
  return open;
}
