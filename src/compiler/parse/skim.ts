// Most of our headers is functions that a program never names. Skimming them halves the time to parse.
import { wordSet } from '../lex/keywords';
import type { Token } from '../lex/token';
import type { UnparsedFunction } from './ast';
import { parseDeclaration } from './declarations';
import { parseOperator } from './names';
import { onDemand } from './on-demand';
import type { Parser } from './parser';
import { afterBrackets } from './recovery';
import type { DeclarationContext } from './specifiers';

/** Before the name, any of these shows something other than a plain function. */
const NOT_PLAIN =
  wordSet(`; { } = : ~ , [ typedef using namespace struct class union enum friend virtual explicit
  template static_assert`);
const ENDS_TYPE = wordSet('* & && > void bool char short int long unsigned float double auto');

/** Passes over the declaration at the cursor, if it is in one of our headers and plainly a function. */
export function skimFunction(
  p: Parser,
  context: DeclarationContext,
  hasBases: boolean,
): UnparsedFunction | undefined {
  if (!p.lazy) return undefined;
  const { tokens, position: start } = p;
  const template = p.at('template');
  if (template ? p.peek().text !== '<' || p.peek(2).text === '>' : hasBases) return undefined;
  const heading = template ? afterAngles(p, start + 1) : start;
  const at = findName(p, heading);
  if (at <= heading || !endsType(tokens[at - 1]) || tokens[at].text === p.scope.className) return undefined;
  const parse = onDemand(p, true, (parser) => parseDeclaration(parser, context));
  p.seek(at);
  const { text, span } = p.advance();
  const operator = text === 'operator' ? parseOperator(p) : undefined;
  const plain =
    (text !== 'operator' || (operator && operator !== '=')) && p.at('(') && !/^[*&]$/.test(p.peek().text);
  const end = plain ? findEnd(p) : -1;
  p.seek(end < 0 ? start : end);
  if (end < 0) return undefined;
  if (!operator) p.names.declare(p.scope, text, { kind: template ? 'value-template' : 'function' });
  const name = operator
    ? ({ kind: 'operator', operator, span } as const)
    : ({ kind: 'identifier', text, span } as const);
  return { kind: 'unparsed-function', name, parse, span: p.spanFrom(start) };
}

function endsType({ kind, text }: Token): boolean {
  return kind === 'identifier' || ENDS_TYPE.has(text);
}

/** The position of `operator`, or of the first name that a `(` follows, or else -1. */
function findName(p: Parser, from: number): number {
  const { tokens } = p;
  for (let at = from; at >= 0 && tokens[at].kind !== 'end';) {
    const { kind, text } = tokens[at];
    if (text === 'operator' || (kind === 'identifier' && tokens[at + 1].text === '(')) return at;
    if (text === '(' || (text === '[' && tokens[at + 1].text === '[')) at = afterBrackets(p, at);
    else if (NOT_PLAIN.has(text) || kind === 'string') break;
    else at = text === '<' ? afterAngles(p, at) : at + 1;
  }
  return -1;
}

/** -1 if a `<` among them is a comparison. */
function afterAngles(p: Parser, open: number): number {
  const { tokens } = p;
  for (let at = open, depth = 0; at >= 0 && tokens[at].kind !== 'end';) {
    const { text } = tokens[at];
    if (text === ';' || text === '{') break;
    if (text === '<') depth++;
    else if (text === '>' && --depth === 0) return at + 1;
    at = text === '(' ? afterBrackets(p, at) : at + 1;
  }
  return -1;
}

/** From the parameters to after the `;` or the body, or -1 if more than one thing may be declared. */
function findEnd(p: Parser): number {
  const { tokens } = p;
  for (let at = p.position; at >= 0 && tokens[at].kind !== 'end';) {
    const { text } = tokens[at];
    if (text === ';') return at + 1;
    if (text === '{') return afterBrackets(p, at);
    if (text === ',' || text === 'try') break;
    at = text === '(' ? afterBrackets(p, at) : text === '<' ? afterAngles(p, at) : at + 1;
  }
  return -1;
}
