import { wordSet } from '../lex/keywords';
import { parseAsm } from './asm';
import type { Block, Expression, Handler, Statement } from './ast';
import { atAttribute, parseAttributes } from './attributes';
import { startsDeclaration } from './classify';
import { parseDo, parseFor, parseIf, parseSwitch, parseWhile } from './control-statements';
import { parseDeclaration } from './declarations';
import { parseParameter } from './declarators';
import { parseConditional, parseExpression, parseList } from './expressions';
import { misspeltKeyword } from './misspellings';
import type { Parser } from './parser';
import { expectClosingBrace, expectSemicolon, markDamage, recoverStatement } from './recovery';
import { syntaxError } from './syntax-errors';

const DECLARATION_KEYWORDS = wordSet('using static_assert namespace template');
const OFTEN_MISSPELT = [
  'return',
  'while',
  'switch',
  'else',
  'for',
  'if',
  'case',
  'delete',
  'struct',
  'typedef',
];

/** block: '{' { statement } '}' */
export function parseBlock(p: Parser): Block {
  const start = p.position;
  p.expect('{');
  return parseBlockRest(p, start);
}

export function parseBlockRest(p: Parser, start: number): Block {
  const statements: Statement[] = [];
  if (p.failed) return { kind: 'block', statements, span: p.spanFrom(start) };
  p.withAngle('nothing', () =>
    p.inScope('block', () => {
      while (!p.at('}') && !p.done && p.position !== p.blocksEndAt) statements.push(parseStatement(p));
    }),
  );
  expectClosingBrace(p);
  return { kind: 'block', statements, span: p.spanFrom(start) };
}

export function parseStatement(p: Parser): Statement {
  const start = p.position;
  if (p.failed) return p.expected('a statement');
  const errors = p.diagnostics.length;
  const statement = p.nested(parseAnyStatement);
  if (p.diagnostics.length === errors + 1 && !p.abandoned) blameFirstWord(p, start, errors);
  recoverStatement(p, start);
  return statement;
}

/** `retrun 0;` and `whlie (x) {` first go wrong some way after the real mistake. */
function blameFirstWord(p: Parser, start: number, index: number): void {
  const misspelt = misspeltKeyword(p, p.tokens[start], OFTEN_MISSPELT);
  if (!misspelt || /^[-+*/.=[:]/.test(p.tokens[start + 1].text)) return;
  p.diagnostics[index] = misspelt.diagnostic;
  markDamage(p, start);
}

function parseAnyStatement(p: Parser): Statement {
  const start = p.position;
  const { text, span } = p.token;
  switch (text) {
    case '{':
      return parseBlock(p);
    case 'if':
      return p.inScope('block', () => parseIf(p));
    case 'switch':
      return p.inScope('block', () => parseSwitch(p));
    case 'while':
      return p.inScope('block', () => parseWhile(p));
    case 'for':
      return p.inScope('block', () => parseFor(p));
    case 'do':
      return parseDo(p);
    case 'case':
    case 'default':
      return parseCase(p);
    case 'break':
    case 'continue':
      p.advance();
      expectSemicolon(p);
      return { kind: text, span: p.spanFrom(start) };
    case 'return':
      return parseReturn(p);
    case 'goto':
      return parseGoto(p);
    case 'try':
      p.advance();
      return { kind: 'try', body: parseBlock(p), handlers: parseHandlers(p), span: p.spanFrom(start) };
    case 'asm':
      return parseAsm(p);
    case 'else': {
      const help =
        'Look for a `;` right after `if (...)`, or for several statements that need `{ }` round them.';
      p.complain(syntaxError('else-without-if', 'this `else` has no `if` before it', span, help));
      p.advance();
      return parseStatement(p);
    }
  }
  if (p.atIdentifier() && p.peek().text === ':') {
    p.seek(start + 2);
    return { kind: 'labeled', label: { text, span }, body: parseLabelBody(p), span: p.spanFrom(start) };
  }
  if (atAttribute(p) && !p.lookAhead(() => parseAttributes(p) && startsAnyDeclaration(p))) {
    parseAttributes(p);
    return parseStatement(p);
  }
  return parseSimpleStatement(p);
}

function startsAnyDeclaration(p: Parser): boolean {
  return DECLARATION_KEYWORDS.has(p.token.text) || atAttribute(p) || startsDeclaration(p, 'statement');
}

/** simple-statement: declaration | [ expression ] ';' */
function parseSimpleStatement(p: Parser): Statement {
  const start = p.position;
  if (p.accept(';')) return { kind: 'empty', span: p.spanFrom(start) };
  if (startsAnyDeclaration(p)) {
    return { kind: 'declaration', declaration: parseDeclaration(p, 'block'), span: p.spanFrom(start) };
  }
  const expression = parseExpression(p);
  expectSemicolon(p);
  return { kind: 'expression', expression, span: p.spanFrom(start) };
}

/** ( 'case' conditional [ '...' conditional ] | 'default' ) ':' statement */
function parseCase(p: Parser): Statement {
  const start = p.position;
  const value = p.advance().text === 'case' ? parseConditional(p) : undefined;
  const lastValue = value && p.accept('...') ? parseConditional(p) : undefined;
  p.expect(':');
  const body = parseLabelBody(p);
  const span = p.spanFrom(start);
  return value ? { kind: 'case', value, lastValue, body, span } : { kind: 'default', body, span };
}

function parseLabelBody(p: Parser): Statement {
  if (!p.at('}')) return parseStatement(p);
  const { span } = p.previous;
  p.warn('label-without-statement', 'this label has no statement after it', span, 'Add `;` or `break;`.');
  return { kind: 'empty', span };
}

/** 'return' [ expression | list ] ';' */
function parseReturn(p: Parser): Statement {
  const start = p.position;
  p.advance();
  let value: Expression | undefined;
  if (!p.at(';') && !p.at('}')) value = p.at('{') ? parseList(p) : parseExpression(p);
  expectSemicolon(p);
  return { kind: 'return', value, span: p.spanFrom(start) };
}

/** 'goto' identifier ';' */
function parseGoto(p: Parser): Statement {
  const start = p.position;
  p.advance();
  if (p.at('*')) p.unsupported('a computed `goto`');
  const label = p.expectIdentifier("a label's name");
  expectSemicolon(p);
  return label.text
    ? { kind: 'goto', label, span: p.spanFrom(start) }
    : { kind: 'error', span: p.spanFrom(start) };
}

/** handlers: handler { handler }, where handler: 'catch' '(' ( '...' | parameter ) ')' block */
export function parseHandlers(p: Parser): Handler[] {
  const handlers: Handler[] = [];
  do {
    const start = p.position;
    p.expect('catch');
    if (p.failed) break;
    p.inScope('block', () => {
      const parameter = p.bracketed('(', ')', () => (p.accept('...') ? undefined : parseParameter(p)));
      handlers.push({ parameter, body: parseBlock(p), span: p.spanFrom(start) });
    });
  } while (p.at('catch'));
  return handlers;
}
