// Looking ahead to tell a type from a value, and a declaration from an expression.
import { wordSet } from '../lex/keywords';
import type { Name } from './ast';
import { atAttribute } from './attributes';
import { BUILTIN_WORDS } from './builtin-types';
import { parseDeclarator, parseParameters } from './declarators';
import { isType } from './name-table';
import { atName, parseName } from './names';
import type { Parser } from './parser';
import { afterBrackets } from './recovery';
import { parseSpecifiers, SPECIFIER_KEYWORDS } from './specifiers';

/** How the tokens at the cursor start. Anything that cannot be a type counts as a `value`. */
export interface Head {
  readonly kind: 'type' | 'value' | 'unknown';
  /** The position after the name or the simple type. */
  readonly end: number;
  readonly name?: Name;
}

const TYPE_INTRODUCERS = wordSet('struct class union enum _Complex');
const TYPE_OPERATORS = wordSet('decltype __typeof__ __underlying_type');
const POINTER_WORDS = wordSet('* & && const volatile __restrict__');
const AFTER_DECLARED_NAME = {
  statement: wordSet('; = , [ ( { :'),
  condition: wordSet('= {'),
  parameter: wordSet(', ) [ ='),
};

export function classify(p: Parser): Head {
  const { position, token } = p;
  if (token.kind === 'keyword') return classifyKeyword(p);
  return atName(p) ? classifyName(p) : { kind: 'value', end: position };
}

function classifyKeyword(p: Parser): Head {
  const { position } = p;
  const { text } = p.token;
  if (BUILTIN_WORDS.has(text) || text === 'auto') return { kind: 'type', end: position + 1 };
  if (TYPE_OPERATORS.has(text) && p.peek().text === '(') {
    const end = afterBrackets(p, position + 1);
    if (end < 0) return { kind: 'type', end: position };
    return text === 'decltype' && p.tokenAt(end).text === '::' ? classifyName(p) : { kind: 'type', end };
  }
  if (text === 'typename') {
    const end = p.lookAhead(() => p.advance() && parseName(p, 'type') && p.position);
    return { kind: 'type', end: end ?? position };
  }
  const isSpecifier = SPECIFIER_KEYWORDS.has(text) || TYPE_INTRODUCERS.has(text) || atAttribute(p);
  return { kind: isSpecifier ? 'type' : 'value', end: position };
}

function classifyName(p: Parser): Head {
  const head = p.lookAhead((): Head => {
    const name = parseName(p, 'expression');
    const entry = p.names.resolve(p.scope, name);
    const kind = isType(entry) ? 'type' : entry || name.last.kind !== 'identifier' ? 'value' : 'unknown';
    return { kind, end: p.position, name };
  });
  return head ?? { kind: 'value', end: p.position };
}

/** Whether a statement, or a condition, declares something. What can be a declaration is one. */
export function startsDeclaration(p: Parser, place: 'statement' | 'condition'): boolean {
  const { kind, end } = classify(p);
  if (kind !== 'type') return kind === 'unknown' && hasDeclaratorShape(p, end, place);
  const next = p.tokenAt(end).text;
  if (next !== '(') return next !== '{' && next !== '.';
  const declares = p.lookAhead(() => {
    parseSpecifiers(p, 'block');
    const { name } = parseDeclarator(p, 'variable');
    const named = name?.last.kind === 'identifier' && name.qualifiers.length === 0;
    return named && AFTER_DECLARED_NAME[place].has(p.token.text);
  });
  return declares ?? false;
}

/** After a name we do not know, `x`, `*x =` and the like show that it was meant as a type. */
function hasDeclaratorShape(p: Parser, start: number, place: keyof typeof AFTER_DECLARED_NAME): boolean {
  let at = start;
  while (POINTER_WORDS.has(p.tokenAt(at).text)) at++;
  const { kind, text } = p.tokenAt(at);
  if (at === start)
    return (kind === 'identifier' || BUILTIN_WORDS.has(text) || text === 'operator') && !p.startsLine(at);
  if (kind !== 'identifier') return place === 'parameter' && (text === ',' || text === ')');
  return AFTER_DECLARED_NAME[place].has(p.tokenAt(at + 1).text);
}

/** Whether the `(` at the cursor makes the name before it a function, or initialises a variable. */
export function startsParameters(p: Parser): boolean {
  const open = p.position;
  if (atParenthesesAndBrace(p, open)) return true;
  p.advance();
  const empty = p.at(')') || p.at('...') || atAttribute(p);
  const { kind, end } = classify(p);
  p.seek(open);
  if (empty) return true;
  if (kind !== 'type')
    return kind === 'unknown' && p.scope.kind !== 'block' && hasDeclaratorShape(p, end, 'parameter');
  const next = p.tokenAt(end).text;
  return (next !== '(' && next !== '{') || p.lookAhead(() => parseParameters(p)) !== undefined;
}

/** As after the name in a function's definition. */
export function atParenthesesAndBrace(p: Parser, open: number): boolean {
  return p.tokenAt(open).text === '(' && p.tokenAt(Math.max(afterBrackets(p, open), open)).text === '{';
}
