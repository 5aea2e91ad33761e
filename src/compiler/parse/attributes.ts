import { wordSet } from '../lex/keywords';
import { isWord } from '../lex/token';
import type { Attribute, Expression } from './ast';
import { tryTypeId } from './declarators';
import { parseArguments, parseAssignment } from './expressions';
import type { Parser } from './parser';
import { skipBrackets } from './recovery';

const INTRODUCERS = wordSet('__attribute__ alignas __align__ __launch_bounds__ __maxnreg__ __cluster_dims__');
const NONE: readonly Attribute[] = [];

export function atAttribute(p: Parser): boolean {
  const { kind, text } = p.token;
  return kind === 'keyword' ? INTRODUCERS.has(text) : text === '[' && p.peek().text === '[';
}

/** Adds any attributes at the cursor to those found so far. */
export function parseAttributes(p: Parser, earlier = NONE): readonly Attribute[] {
  let attributes = earlier;
  while (atAttribute(p)) attributes = [...attributes, ...parseGroup(p)];
  return attributes;
}

/** '[[' list ']]' | '__attribute__' '((' list '))' | alignment | keyword arguments */
function parseGroup(p: Parser): Attribute[] {
  if (p.at('[')) return p.bracketed('[', ']', () => p.bracketed('[', ']', () => parseList(p)));
  if (p.accept('__attribute__'))
    return p.bracketed('(', ')', () => p.bracketed('(', ')', () => parseList(p)));

  const start = p.position;
  if (!p.accept('alignas') && !p.accept('__align__')) return [parseAttribute(p)];
  const alignment = p.bracketed('(', ')', (): Expression => {
    const operand = tryTypeId(p, [')']);
    return operand ? { kind: 'alignof', operand, span: operand.span } : parseAssignment(p);
  });
  return [{ name: 'aligned', arguments: [alignment], span: p.spanFrom(start) }];
}

/** list: [ attribute ] { ',' [ attribute ] } */
function parseList(p: Parser): Attribute[] {
  return p.commaSeparated(() => (isWord(p.token) ? [parseAttribute(p)] : [])).flat();
}

/** attribute: word [ '::' word ] [ arguments ], where arguments that are not expressions are dropped */
function parseAttribute(p: Parser): Attribute {
  const start = p.position;
  const word = () => p.advance().text.replace(/^__(.*)__$/, '$1');
  let name = word();
  if (p.accept('::')) name = name === 'gnu' ? word() : `${name}::${word()}`;
  const given = p.at('(') ? p.attempt(() => parseArguments(p)) : [];
  if (!given) skipBrackets(p);
  return { name, arguments: given ?? [], span: p.spanFrom(start) };
}
