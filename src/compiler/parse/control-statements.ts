import { pointBefore } from '../spans';
import type { Condition, For, RangeFor, Statement } from './ast';
import { atAttribute } from './attributes';
import { atParenthesesAndBrace, startsDeclaration } from './classify';
import { parseExpression, parseList } from './expressions';
import type { Parser } from './parser';
import { expectSemicolon, recoverHeader } from './recovery';
import { parseHeaderDeclaration } from './simple-declarations';
import { parseStatement } from './statements';
import { insertion, missingToken, syntaxError } from './syntax-errors';

const FOR_FORM = 'A `for` has three parts with `;` between them: `for (int i = 0; i < n; i++)`.';

/** '(' ... ')', after which the body is parsed even if the inside is wrong */
function parseHeader<T>(p: Parser, parse: (p: Parser) => T, holdsSemicolons = false): T {
  const start = p.position;
  const failedBefore = p.failed;
  const result = p.bracketed('(', ')', () => parse(p));
  if (!failedBefore) recoverHeader(p, start, holdsSemicolons);
  return result;
}

function parseBody(p: Parser): Statement {
  return p.at('{') ? parseStatement(p) : p.inScope('block', () => parseStatement(p));
}

/** A declaration or an expression, before we know if it is an init-statement, a condition or a range-for's. */
function parseClause(p: Parser, place: 'statement' | 'condition') {
  return atAttribute(p) || startsDeclaration(p, place) ? parseHeaderDeclaration(p) : parseExpression(p);
}

function asInit(clause: ReturnType<typeof parseClause>): Statement {
  const { span } = clause;
  return clause.kind === 'simple' || clause.kind === 'binding'
    ? { kind: 'declaration', declaration: clause, span }
    : { kind: 'expression', expression: clause, span };
}

/** condition: expression | specifiers declarator initializer */
function asCondition(p: Parser, clause: ReturnType<typeof parseClause>): Condition {
  if (clause.kind !== 'simple' && clause.kind !== 'binding') return clause;
  const initialized =
    clause.kind === 'simple' && clause.declarators.length === 1 && clause.declarators[0].initializer;
  return initialized ? clause : p.expected('`=` and a value');
}

function parseCondition(p: Parser): Condition {
  return asCondition(p, parseClause(p, 'condition'));
}

/** [ init-statement ] condition */
function parseSelection(p: Parser): { init?: Statement; condition: Condition } {
  if (p.accept(';')) return { condition: parseCondition(p) };
  const first = parseClause(p, 'condition');
  // In `if (f(x);`, it is the `)` that is missing.
  const declares = first.kind === 'simple' || first.kind === 'binding';
  if (!p.at(';') || (!declares && p.startsLine(p.position + 1))) return { condition: asCondition(p, first) };
  p.advance();
  return { init: asInit(first), condition: parseCondition(p) };
}

/** 'if' [ 'constexpr' ] '(' selection ')' statement [ 'else' statement ] */
export function parseIf(p: Parser): Statement {
  const start = p.position;
  p.advance();
  const constexpr = p.accept('constexpr');
  const { init, condition } = parseHeader(p, parseSelection);
  const then = parseBody(p);
  const otherwise = p.accept('else') ? parseElse(p) : undefined;
  return { kind: 'if', constexpr, init, condition, then, otherwise, span: p.spanFrom(start) };
}

function parseElse(p: Parser): Statement {
  if (p.at('(') && atParenthesesAndBrace(p, p.position)) {
    const fix = insertion(pointBefore(p.token.span), 'if ');
    p.fail(
      syntaxError('unexpected-token', '`else` takes no condition', p.token.span, 'Write `else if`.', fix),
    );
  }
  return parseBody(p);
}

/** 'switch' '(' selection ')' statement */
export function parseSwitch(p: Parser): Statement {
  const start = p.position;
  p.advance();
  const { init, condition } = parseHeader(p, parseSelection);
  return { kind: 'switch', init, condition, body: parseBody(p), span: p.spanFrom(start) };
}

/** 'while' '(' condition ')' statement */
export function parseWhile(p: Parser): Statement {
  const start = p.position;
  p.advance();
  return {
    kind: 'while',
    unroll: p.source.unrolling.get(start),
    condition: parseHeader(p, parseCondition),
    body: parseBody(p),
    span: p.spanFrom(start),
  };
}

/** 'do' statement 'while' '(' expression ')' ';' */
export function parseDo(p: Parser): Statement {
  const start = p.position;
  p.advance();
  const body = parseBody(p);
  p.expect('while');
  const condition = parseHeader(p, parseExpression);
  expectSemicolon(p);
  return { kind: 'do', body, condition, span: p.spanFrom(start) };
}

/** 'for' '(' for-header ')' statement */
export function parseFor(p: Parser): Statement {
  const start = p.position;
  p.advance();
  const loop = { ...parseHeader(p, parseForHeader, true), body: parseBody(p), span: p.spanFrom(start) };
  const unroll = p.source.unrolling.get(start);
  return loop.kind === 'for' && unroll !== undefined ? { ...loop, unroll } : loop;
}

/** for-header: [ clause ] ';' [ condition ] ';' [ expression ] | declaration ':' ( expression | list ) */
function parseForHeader(p: Parser): Omit<For, 'body' | 'span'> | Omit<RangeFor, 'body' | 'span'> {
  const first = p.at(';') ? undefined : parseClause(p, 'statement');
  const declares = first?.kind === 'binding' || (first?.kind === 'simple' && first.declarators.length === 1);
  if (declares && p.accept(':')) {
    return { kind: 'range-for', declaration: first, range: p.at('{') ? parseList(p) : parseExpression(p) };
  }
  expectSeparator(p);
  const condition = p.at(';') ? undefined : parseCondition(p);
  expectSeparator(p);
  return {
    kind: 'for',
    init: first && asInit(first),
    condition,
    step: p.at(')') ? undefined : parseExpression(p),
  };
}

function expectSeparator(p: Parser): void {
  if (p.accept(';') || p.failed) return;
  const { span } = missingToken(p, ';');
  p.fail(syntaxError('missing-token', 'expected `;` in this `for`', span, FOR_FORM));
}
