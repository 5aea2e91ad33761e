import type { Span } from '../../ir/span';
import { wordSet } from '../lex/keywords';
import { joinSpans } from '../spans';
import type {
  AssignmentOperator,
  BinaryOperator,
  Designator,
  Expression,
  Initializer,
  InitializerList,
} from './ast';
import type { Parser } from './parser';
import { PRECEDENCE } from './precedence';
import { parseUnary } from './unary-expressions';

const ASSIGNMENTS = wordSet('= += -= *= /= %= <<= >>= &= |= ^=');
const ENDS_THROW = wordSet('; ) , : ] }');

type Operator = BinaryOperator | AssignmentOperator;

function isAssignment(text: string | undefined): text is AssignmentOperator {
  return text !== undefined && ASSIGNMENTS.has(text);
}

/** The operator at the cursor. A `>` that closes template arguments or a launch is none. */
export function peekOperator(p: Parser): Operator | undefined {
  const { text } = p.token;
  if (text !== '>')
    return text === ',' || PRECEDENCE.has(text) || ASSIGNMENTS.has(text) ? (text as Operator) : undefined;
  if (p.angle === 'template' || (p.angle === 'launch' && atLaunchEnd(p))) return undefined;
  return p.peek() === p.token ? '>>' : '>';
}

export function atLaunchEnd(p: Parser): boolean {
  return p.at('>') && p.peek().text === '>' && p.peek(2).text === '>';
}

export function takeOperator(p: Parser, operator: Operator): Span {
  if (operator === '>>') p.advance();
  return p.advance().span;
}

/** An operator before `...` belongs to a fold. */
function nextOperator(p: Parser): Operator | undefined {
  const operator = peekOperator(p);
  return operator && p.peek(operator === '>>' ? 2 : 1).text !== '...' ? operator : undefined;
}

/** expression: assignment { ',' assignment } */
export function parseExpression(p: Parser): Expression {
  const start = p.position;
  let left = parseAssignment(p);
  for (let length = 1; nextOperator(p) === ','; p.limitChain(++length)) {
    const operatorSpan = p.advance().span;
    const right = parseAssignment(p);
    left = { kind: 'binary', operator: ',', operatorSpan, left, right, span: p.spanFrom(start) };
  }
  return left;
}

/** assignment: 'throw' [ assignment ] | conditional [ assignment-operator initializer-clause ] */
export function parseAssignment(p: Parser): Expression {
  const start = p.position;
  if (p.accept('throw')) {
    const operand = ENDS_THROW.has(p.token.text) ? undefined : p.nested(parseAssignment);
    return { kind: 'throw', operand, span: p.spanFrom(start) };
  }
  const left = parseConditional(p);
  const operator = nextOperator(p);
  if (!isAssignment(operator)) return left;
  const operatorSpan = p.advance().span;
  const right = p.nested(parseInitializerClause);
  return { kind: 'assignment', operator, operatorSpan, left, right, span: p.spanFrom(start) };
}

/** conditional: binary [ '?' [ expression ] ':' assignment ] */
export function parseConditional(p: Parser): Expression {
  const start = p.position;
  const condition = parseBinary(p, 1);
  if (!p.accept('?')) return condition;
  const whenTrue = p.at(':') ? undefined : p.withAngle('nothing', () => p.nested(parseExpression));
  p.expect(':');
  const whenFalse = p.nested(parseAssignment);
  return { kind: 'conditional', condition, whenTrue, whenFalse, span: p.spanFrom(start) };
}

/** binary: unary { operator unary }, grouped by `PRECEDENCE` */
function parseBinary(p: Parser, loosest: number): Expression {
  let left = parseUnary(p);
  for (let length = 1; ; p.limitChain(++length)) {
    const operator = nextOperator(p);
    const level = (operator && PRECEDENCE.get(operator)) ?? 0;
    if (!operator || level < loosest || isAssignment(operator)) return left;
    const operatorSpan = takeOperator(p, operator);
    const right = parseBinary(p, level + 1);
    const span = joinSpans(joinSpans(left.span, operatorSpan), p.previous.span);
    left = { kind: 'binary', operator, operatorSpan, left, right, span };
  }
}

/** initializer-clause: list | assignment */
export function parseInitializerClause(p: Parser): Expression {
  return p.at('{') ? parseList(p) : parseAssignment(p);
}

/** initializer-clause [ '...' ] */
function parseElement(p: Parser): Expression {
  const start = p.position;
  const pattern = parseInitializerClause(p);
  return p.accept('...') ? { kind: 'pack-expansion', pattern, span: p.spanFrom(start) } : pattern;
}

/** arguments: '(' [ element { ',' element } ] ')' */
export function parseArguments(p: Parser): Expression[] {
  return p.bracketed('(', ')', () => (p.at(')') || p.failed ? [] : p.commaSeparated(parseElement)));
}

/** list: '{' [ list-element { ',' list-element } [ ',' ] ] '}' */
export function parseList(p: Parser): InitializerList {
  const start = p.position;
  const elements: Expression[] = [];
  p.bracketed('{', '}', () => {
    while (!p.at('}') && !p.failed) {
      elements.push(p.nested(parseListElement));
      if (!p.accept(',')) break;
    }
  });
  return { kind: 'list', elements, span: p.spanFrom(start) };
}

/** list-element: designators [ '=' ] initializer-clause | element */
function parseListElement(p: Parser): Expression {
  const start = p.position;
  const indexed = p.at('[') && p.peek(2).text === ']' && p.peek(3).text === '=';
  if (!p.at('.') && !indexed) return parseElement(p);
  const designators = parseDesignators(p);
  if (!p.at('{')) p.expect('=');
  return { kind: 'designated', designators, value: parseInitializerClause(p), span: p.spanFrom(start) };
}

/** designators: { '.' identifier | '[' expression ']' } */
export function parseDesignators(p: Parser): Designator[] {
  for (const designators: Designator[] = []; ;) {
    if (p.accept('.')) designators.push({ kind: 'field', name: p.expectIdentifier('a member name') });
    else if (p.at('['))
      designators.push({ kind: 'index', index: p.bracketed('[', ']', () => parseExpression(p)) });
    else return designators;
  }
}

/** arguments | list */
export function parseDirectInitializer(p: Parser): Exclude<Initializer, { kind: 'equals' }> {
  const start = p.position;
  return p.at('{')
    ? { kind: 'braces', list: parseList(p), span: p.spanFrom(start) }
    : { kind: 'parentheses', arguments: parseArguments(p), span: p.spanFrom(start) };
}

/** initializer: '=' initializer-clause | arguments | list */
export function tryInitializer(p: Parser): Initializer | undefined {
  const start = p.position;
  if (p.accept('=')) return { kind: 'equals', value: parseInitializerClause(p), span: p.spanFrom(start) };
  return p.at('(') || p.at('{') ? parseDirectInitializer(p) : undefined;
}
