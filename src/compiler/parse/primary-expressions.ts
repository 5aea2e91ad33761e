import { TYPE_TRAITS } from '../lex/keywords';
import { decodeNumber, type LiteralProblem, type Warn } from '../lex/number-literal';
import { decodeCharacter, decodeStrings } from '../lex/text-literal';
import type { Expression, Specifiers, TypeId } from './ast';
import { classify } from './classify';
import { parseTypeId, tryTypeId } from './declarators';
import {
  parseAssignment,
  parseDesignators,
  parseDirectInitializer,
  parseExpression,
  peekOperator,
  takeOperator,
} from './expressions';
import { parseLambda } from './lambdas';
import { atName, parseName } from './names';
import type { Parser } from './parser';
import { atDecltypeQualifier, parseSpecifiers } from './specifiers';
import { parseBlock } from './statements';
import { invalidLiteral } from './syntax-errors';
import { parseUnary } from './unary-expressions';

/** primary: literal | name | type initializer | parenthesized | lambda | keyword-form */
export function parsePrimary(p: Parser): Expression {
  if (atName(p) || p.at('operator') || atDecltypeQualifier(p)) return parseNameOrConstruct(p);
  switch (p.token.kind) {
    case 'number':
      return parseLiteral(p, (warn) => decodeNumber(p.advance(), warn));
    case 'character':
      return parseLiteral(p, (warn) => decodeCharacter(p.advance(), warn));
    case 'string':
      return parseStrings(p);
    case 'keyword':
      return parseKeywordForm(p);
    default:
      if (p.at('(')) return parseParenthesized(p);
      if (p.at('&&') && p.previous.text === '=' && p.peek().kind === 'identifier')
        p.unsupported('the address of a label');
      return p.at('[') ? parseLambda(p) : p.expected('an expression');
  }
}

function parseLiteral(p: Parser, decode: (warn: Warn) => Expression | LiteralProblem): Expression {
  const start = p.position;
  const literal = decode((message, help) => p.warn('suspicious-literal', message, p.spanFrom(start), help));
  if (literal.kind !== 'problem') return literal;
  const span = p.spanFrom(start);
  p.complain(invalidLiteral(literal, span));
  return { kind: 'error', span };
}

/** string { string } */
function parseStrings(p: Parser): Expression {
  const start = p.position;
  return parseLiteral(p, (warn) => {
    while (p.token.kind === 'string') p.advance();
    return decodeStrings(p.tokens.slice(start, p.position), warn);
  });
}

/** For the places where the grammar wants a string and no other expression. */
export function parseStringText(p: Parser): string {
  const literal = p.token.kind === 'string' ? parseStrings(p) : p.expected('a string');
  return literal.kind === 'string' ? literal.text : '';
}

/** name [ list ] */
function parseNameOrConstruct(p: Parser): Expression {
  const start = p.position;
  const name = parseName(p, 'expression');
  const { span } = name;
  const kind = p.at('{') ? (p.names.resolve(p.scope, name)?.kind ?? 'type') : 'value';
  if (kind !== 'type' && kind !== 'type-template') return { kind: 'name', name, span };
  const type = { kind: 'named', name, typename: false, span } as const;
  return parseConstruct(p, { type, keywords: new Map(), attributes: [], span }, start);
}

function parseConstruct(p: Parser, specifiers: Specifiers, start: number): Expression {
  const type: TypeId = { kind: 'type-id', specifiers, derivations: [], span: specifiers.span };
  return { kind: 'construct', type, initializer: parseDirectInitializer(p), span: p.spanFrom(start) };
}

/** parenthesized: '(' ( expression | block | fold ) ')' */
function parseParenthesized(p: Parser): Expression {
  const start = p.position;
  if (p.peek().text === '{') {
    const body = p.bracketed('(', ')', () => parseBlock(p));
    return { kind: 'statement-expression', body, span: p.spanFrom(start) };
  }
  const inner = p.bracketed('(', ')', () => {
    const left = p.at('...') ? undefined : parseExpression(p);
    return left && !peekOperator(p)
      ? ({ kind: 'parenthesized', operand: left } as const)
      : parseFold(p, left);
  });
  return { ...inner, span: p.spanFrom(start) };
}

/** fold: [ unary operator ] '...' [ operator unary ] */
function parseFold(p: Parser, left: Expression | undefined) {
  const before = left && peekOperator(p);
  if (before) takeOperator(p, before);
  p.expect('...');
  const after = peekOperator(p);
  if (after) takeOperator(p, after);
  const operator = before ?? after;
  if (!operator) return p.expected('an operator');
  return { kind: 'fold', operator, left, right: after && parseUnary(p) } as const;
}

function parseKeywordForm(p: Parser): Expression {
  const start = p.position;
  const { text, span } = p.token;
  switch (text) {
    case 'true':
    case 'false':
      p.advance();
      return { kind: 'boolean', value: text === 'true', span };
    case 'nullptr':
    case 'this':
    case '__null':
      p.advance();
      return { kind: text === '__null' ? 'null' : text, span };
    case 'static_cast':
    case 'dynamic_cast':
    case 'reinterpret_cast':
    case 'const_cast': {
      // cast-keyword '<' type-id '>' '(' expression ')'
      p.advance();
      const type = p.bracketed('<', '>', () => parseTypeId(p));
      const operand = p.bracketed('(', ')', () => parseExpression(p));
      return { kind: 'cast', style: text, type, operand, span: p.spanFrom(start) };
    }
    case 'typeid': {
      // 'typeid' '(' ( type-id | expression ) ')'
      p.advance();
      const operand = p.bracketed('(', ')', () => tryTypeId(p, [')']) ?? parseExpression(p));
      return { kind: 'typeid', operand, span: p.spanFrom(start) };
    }
    case '__builtin_offsetof':
      return { ...parseBuiltin(p, parseOffsetof), span: p.spanFrom(start) };
    case '__builtin_va_arg':
      return { ...parseBuiltin(p, parseVaArg), span: p.spanFrom(start) };
  }
  if (TYPE_TRAITS.has(text)) {
    const given = parseBuiltin(p, () =>
      p.commaSeparated(() => ({ type: parseTypeId(p), pack: p.accept('...') })),
    );
    return { kind: 'type-trait', trait: text, arguments: given, span: p.spanFrom(start) };
  }
  const { kind, end } = classify(p);
  const constructs = kind === 'type' && /^[({]$/.test(p.tokenAt(end).text);
  return constructs ? parseConstruct(p, parseSpecifiers(p, 'type-id'), start) : p.expected('an expression');
}

function parseBuiltin<T>(p: Parser, parseOperands: (p: Parser) => T): T {
  p.advance();
  return p.bracketed('(', ')', () => parseOperands(p));
}

/** type-id ',' identifier designators */
function parseOffsetof(p: Parser) {
  const type = parseTypeId(p);
  p.expect(',');
  const first = { kind: 'field', name: p.expectIdentifier('a member name') } as const;
  return { kind: 'offsetof', type, designators: [first, ...parseDesignators(p)] } as const;
}

/** assignment ',' type-id */
function parseVaArg(p: Parser) {
  const list = parseAssignment(p);
  p.expect(',');
  return { kind: 'va-arg', list, type: parseTypeId(p) } as const;
}
