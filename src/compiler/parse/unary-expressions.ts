import { wordSet } from '../lex/keywords';
import type { Expression, TypeId, TypeOrExpression, UnaryOperator } from './ast';
import { classify } from './classify';
import { parseTypeId, tryTypeId } from './declarators';
import { parseArguments, parseDirectInitializer, parseExpression, parseList } from './expressions';
import type { Parser } from './parser';
import { parsePostfix } from './postfix-expressions';
import { parsePrimary } from './primary-expressions';

const PREFIX_OPERATORS = wordSet('+ - ! ~ * & ++ --');

/** unary: prefix-operator unary | cast | query | new | delete | postfix */
export function parseUnary(p: Parser): Expression {
  return p.nested(parseUnaryOperand);
}

function parseUnaryOperand(p: Parser): Expression {
  const start = p.position;
  const { kind, text } = p.token;
  if (kind === 'punctuator' && PREFIX_OPERATORS.has(text)) {
    p.advance();
    return {
      kind: 'unary',
      operator: text as UnaryOperator,
      operand: parseUnary(p),
      span: p.spanFrom(start),
    };
  }
  switch (text === '::' ? p.peek().text : text) {
    case '(':
      return tryCast(p) ?? parsePostfix(p, parsePrimary(p), start);
    case 'sizeof':
      return parseSizeQuery(p, 'sizeof');
    case 'alignof':
      return parseSizeQuery(p, 'alignof');
    case 'noexcept':
      p.advance();
      return {
        kind: 'noexcept',
        operand: p.bracketed('(', ')', () => parseExpression(p)),
        span: p.spanFrom(start),
      };
    case 'new':
      return parseNew(p);
    case 'delete':
      return parseDelete(p);
    default:
      return parsePostfix(p, parsePrimary(p), start);
  }
}

/** '(' type-id ')', unless the parentheses hold an expression such as `T(x) + 1` */
function tryParenthesizedType(p: Parser): TypeId | undefined {
  if (!p.at('(')) return undefined;
  const start = p.position;
  p.advance();
  const head = classify(p);
  const unknownCast =
    head.kind === 'unknown' && p.tokenAt(head.end).text === ')' && startsOperand(p, head.end + 1);
  const type = p.withAngle('nothing', () => (unknownCast ? parseTypeId(p) : tryTypeId(p, [')'], head)));
  if (!type || (type.derivations.at(-1)?.kind === 'function' && !p.failed)) {
    p.seek(start);
    return undefined;
  }
  p.expect(')');
  return type;
}

/** Whether this token could not continue an expression, so the parentheses before it must be a cast. */
function startsOperand(p: Parser, position: number): boolean {
  const { kind, text } = p.tokenAt(position);
  return !p.startsLine(position) && (kind === 'punctuator' ? text === '!' || text === '~' : kind !== 'end');
}

/** cast: '(' type-id ')' ( unary | list ) */
function tryCast(p: Parser): Expression | undefined {
  const start = p.position;
  const type = tryParenthesizedType(p);
  if (!type) return undefined;
  if (!p.at('{')) return { kind: 'cast', style: 'c', type, operand: parseUnary(p), span: p.spanFrom(start) };
  return parsePostfix(
    p,
    { kind: 'compound-literal', type, list: parseList(p), span: p.spanFrom(start) },
    start,
  );
}

/** query: ( 'sizeof' | 'alignof' ) ( '(' type-id ')' | unary ) | 'sizeof' '...' '(' identifier ')' */
function parseSizeQuery(p: Parser, kind: 'sizeof' | 'alignof'): Expression {
  const start = p.position;
  p.advance();
  if (kind === 'sizeof' && p.accept('...')) {
    const name = p.bracketed('(', ')', () => p.expectIdentifier("a pack's name"));
    return { kind: 'sizeof-pack', name, span: p.spanFrom(start) };
  }
  let operand: TypeOrExpression = tryParenthesizedType(p) ?? parseUnary(p);
  if (operand.kind === 'type-id' && p.at('{'))
    operand = { kind: 'compound-literal', type: operand, list: parseList(p), span: p.spanFrom(start + 1) };
  return {
    kind,
    operand: operand.kind === 'parenthesized' ? operand.operand : operand,
    span: p.spanFrom(start),
  };
}

/** new: [ '::' ] 'new' [ arguments ] ( '(' type-id ')' | new-type-id ) [ arguments | list ] */
function parseNew(p: Parser): Expression {
  const start = p.position;
  const global = p.accept('::');
  p.advance();
  let type = tryParenthesizedType(p);
  const placement = !type && p.at('(') ? parseArguments(p) : [];
  type ??= tryParenthesizedType(p) ?? parseTypeId(p, 'new');
  const initializer = p.at('(') || p.at('{') ? parseDirectInitializer(p) : undefined;
  return { kind: 'new', global, placement, type, initializer, span: p.spanFrom(start) };
}

/** delete: [ '::' ] 'delete' [ '[' ']' ] unary */
function parseDelete(p: Parser): Expression {
  const start = p.position;
  const global = p.accept('::');
  p.advance();
  const array = p.accept('[');
  if (array) p.expect(']');
  return { kind: 'delete', global, array, operand: parseUnary(p), span: p.spanFrom(start) };
}
