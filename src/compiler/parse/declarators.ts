import { CUDA_KEYWORDS } from '../lex/keywords';
import type {
  Attribute,
  CvQualifiers,
  Declarator,
  Derivation,
  Expression,
  FunctionDerivation,
  Name,
  Parameter,
  TypeId,
} from './ast';
import { atAttribute, parseAttributes } from './attributes';
import { classify, type Head, startsParameters } from './classify';
import { parseExpression, parseInitializerClause } from './expressions';
import { atName, parseName, plainWord } from './names';
import type { Parser } from './parser';
import { skipBrackets } from './recovery';
import { parseSpecifiers, type SpecifierContext } from './specifiers';
import { syntaxError } from './syntax-errors';

/**
 * A `variable` may be followed by `(initializer)`; a `member` may not. A `parameter` may lack its name, and
 * `abstract` has none. After `new` there are no parentheses, and after `operator` no brackets either.
 */
export type DeclaratorKind = 'variable' | 'member' | 'parameter' | 'abstract' | 'new' | 'conversion';

export const NO_CV: CvQualifiers = { const: false, volatile: false, restrict: false };

/** type-id: specifiers abstract-declarator */
export function parseTypeId(
  p: Parser,
  kind: 'abstract' | 'new' | 'conversion' = 'abstract',
  context: SpecifierContext = 'type-id',
): TypeId {
  const start = p.position;
  const specifiers = p.nested(() => parseSpecifiers(p, context));
  const { derivations } = parseDeclarator(p, kind);
  return { kind: 'type-id', specifiers, derivations, span: p.spanFrom(start) };
}

/** Where a type or an expression may stand, and one of `enders` follows it. */
export function tryTypeId(
  p: Parser,
  enders: readonly string[],
  head: Head = classify(p),
): TypeId | undefined {
  if (head.kind === 'value') return undefined;
  const next = p.tokenAt(head.end).text;
  if (head.kind === 'type' && next !== '(' && next !== '{') return parseTypeId(p);
  if (head.kind === 'unknown' && !/^(?:[*&]|&&|const)$/.test(next)) return undefined;
  return p.attempt(() => {
    const type = parseTypeId(p);
    return enders.includes(p.token.text) ? type : undefined;
  });
}

/**
 * declarator: { pointer-operator } ( [ '...' ] [ name ] | '(' declarator ')' ) { suffix }
 *
 * After a qualified name, the scope is that of its class until the caller restores it.
 */
export function parseDeclarator(p: Parser, kind: DeclaratorKind, mayBePack = false): Declarator {
  const start = p.position;
  const derivations: Derivation[] = [];
  let attributes: readonly Attribute[] = [];
  for (let pointer = parsePointer(p); pointer; pointer = parsePointer(p)) {
    p.limitChain(derivations.push(pointer));
    while (CUDA_KEYWORDS.has(p.token.text) && !atAttribute(p)) p.advance();
    attributes = parseAttributes(p, attributes);
  }
  let inner: Declarator | undefined;
  let name: Name | undefined;
  let pack = false;
  if (p.at('(') && startsInnerDeclarator(p, kind)) {
    const innerKind = kind === 'variable' ? 'member' : kind;
    inner = p.bracketed('(', ')', () => p.nested(() => parseDeclarator(p, innerKind, mayBePack)));
    ({ name, pack } = inner);
  } else if (kind === 'parameter') {
    pack = (mayBePack || p.peek().kind === 'identifier') && p.accept('...');
    if (p.atIdentifier()) name = parseName(p, 'expression');
  } else if (kind === 'variable' || kind === 'member') {
    name = parseDeclaredName(p);
  }
  const suffixes: Derivation[] = [];
  while (kind !== 'conversion') {
    attributes = parseAttributes(p, attributes);
    const direct = !inner?.derivations.length;
    if (p.at('[')) p.limitChain(suffixes.push(parseArray(p)));
    else if (!p.at('(') || kind === 'new' || suffixes.length > 0) break;
    else if (kind === 'variable' && direct && name?.last.kind === 'identifier' && !startsParameters(p)) break;
    else suffixes.push(parseFunction(p));
  }
  derivations.push(...suffixes.reverse(), ...(inner?.derivations ?? []));
  return { name, derivations, pack, attributes, span: p.spanFrom(start) };
}

function parseDeclaredName(p: Parser): Name {
  const name = parseName(p, 'expression');
  let owner = p.names.qualifiedScope(p.scope, false, name.qualifiers);
  if (!owner) return name;
  p.scope = p.names.createScope('template', p.scope);
  for (; owner.parent; owner = owner.parent) {
    if (owner.kind !== 'template') p.names.addBase(p.scope, owner);
  }
  return name;
}

function startsInnerDeclarator(p: Parser, kind: DeclaratorKind): boolean {
  if (kind === 'variable' || kind === 'member') return true;
  if (kind === 'new' || kind === 'conversion') return false;
  const found = p.lookAhead(() => {
    p.advance();
    if (parsePointer(p)) return true;
    return kind === 'parameter' && p.atIdentifier() && p.peek().text === ')' && classify(p).kind !== 'type';
  });
  return found ?? false;
}

/** pointer-operator: ( '*' | '&' | '&&' | name '::' '*' ) qualifiers */
function parsePointer(p: Parser): Derivation | undefined {
  const start = p.position;
  if (p.accept('*')) return { kind: 'pointer', cv: parseQualifiers(p), span: p.spanFrom(start) };
  if (p.at('&') || p.at('&&')) {
    const rvalue = p.advance().text === '&&';
    p.accept('__restrict__');
    return { kind: 'reference', rvalue, span: p.spanFrom(start) };
  }
  if (!atName(p) || (p.atIdentifier() && p.peek().text !== '::' && p.peek().text !== '<')) return undefined;
  const owner = p.attempt(() => {
    const name = parseName(p, 'type');
    return p.accept('::') && p.accept('*') ? name : undefined;
  });
  return owner && { kind: 'member-pointer', owner, cv: parseQualifiers(p), span: p.spanFrom(start) };
}

/** qualifiers: { 'const' | 'volatile' | '__restrict__' } */
function parseQualifiers(p: Parser): CvQualifiers {
  for (let cv = NO_CV; ;) {
    if (p.accept('const')) cv = { ...cv, const: true };
    else if (p.accept('volatile')) cv = { ...cv, volatile: true };
    else if (p.accept('__restrict__')) cv = { ...cv, restrict: true };
    else return cv;
  }
}

/** '[' [ expression ] ']' */
function parseArray(p: Parser): Derivation {
  const start = p.position;
  const size = p.bracketed('[', ']', () => (p.at(']') ? undefined : parseExpression(p)));
  return { kind: 'array', size, span: p.spanFrom(start) };
}

/** parameters qualifiers [ '&' | '&&' ] function-tail */
function parseFunction(p: Parser): FunctionDerivation {
  const start = p.position;
  return p.inScope('block', () => {
    const { parameters, variadic } = parseParameters(p);
    const cv = parseQualifiers(p);
    const refQualifier = p.accept('&') ? '&' : p.accept('&&') ? '&&' : undefined;
    const { noexcept, trailingReturn } = parseFunctionTail(p);
    const span = p.spanFrom(start);
    return { kind: 'function', parameters, variadic, cv, refQualifier, noexcept, trailingReturn, span };
  });
}

/** function-tail: [ 'noexcept' [ '(' expression ')' ] | 'throw' '(' ')' ] [ '->' type-id ] */
export function parseFunctionTail(p: Parser): Pick<FunctionDerivation, 'noexcept' | 'trailingReturn'> {
  const { span } = p.token;
  let noexcept: Expression | undefined;
  if (p.accept('noexcept')) {
    noexcept = p.at('(')
      ? p.bracketed('(', ')', () => parseExpression(p))
      : { kind: 'boolean', value: true, span };
  } else if (p.at('throw') && p.peek().text === '(') {
    p.advance();
    if (p.peek().text !== ')')
      p.complain(
        syntaxError('invalid-specifier', 'C++17 has no `throw(types)` after a function', span, 'Remove it.'),
      );
    noexcept = { kind: 'boolean', value: true, span };
    skipBrackets(p);
  }
  if (atAttribute(p)) p.attempt(() => (parseAttributes(p) && p.at('->')) || undefined);
  return { noexcept, trailingReturn: p.accept('->') ? parseTypeId(p) : undefined };
}

/** parameters: '(' [ 'void' | parameter { ',' parameter } ] [ [ ',' ] '...' ] ')' */
export function parseParameters(p: Parser): Pick<FunctionDerivation, 'parameters' | 'variadic'> {
  const parse = () => {
    const parameters: Parameter[] = [];
    if (p.at('void') && p.peek().text === ')') p.advance();
    if (p.at(')')) return { parameters, variadic: false };
    while (!p.at('...')) {
      parameters.push(p.nested(parseParameter));
      if (!p.accept(',')) break;
    }
    return { parameters, variadic: p.accept('...') };
  };
  return p.bracketed('(', ')', () => (p.tentative ? p.inScope('block', parse) : parse()));
}

/** parameter: specifiers declarator [ '=' initializer-clause ] */
export function parseParameter(p: Parser): Parameter {
  const start = p.position;
  const specifiers = parseSpecifiers(p, 'parameter');
  const declarator = parseDeclarator(p, 'parameter', specifiers.type?.kind !== 'builtin');
  declareValue(p, declarator.name);
  const defaultValue = p.accept('=') ? parseInitializerClause(p) : undefined;
  return { specifiers, declarator, defaultValue, span: p.spanFrom(start) };
}

export function declareValue(p: Parser, name: Name | undefined): void {
  const word = plainWord(name);
  if (word) p.names.declare(p.scope, word, { kind: 'value' });
}
