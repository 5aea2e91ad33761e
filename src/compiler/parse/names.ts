import { pointAfter } from '../spans';
import type { IdentifierPart, Name, NamePart, Qualifier, TemplateArgument } from './ast';
import { classify } from './classify';
import { parseTypeId, tryTypeId } from './declarators';
import { parseConditional } from './expressions';
import type { Entry } from './name-table';
import type { Parser } from './parser';
import { parseDecltype } from './specifiers';
import { wordSet } from '../lex/keywords';

/** In a `type`, `<` after a name always opens template arguments. */
export type NameContext = 'type' | 'expression' | 'member';

const OVERLOADABLE = wordSet(`
  + - * / % ^ & | ~ ! = < > += -= *= /= %= ^= &= |= << <<= >>= == != <= >= && || ++ -- , ->* ->`);
const ENDS_ARGUMENT = [',', '>', '...'];
/** What follows the arguments of a template that is used without being declared. */
const AFTER_UNKNOWN_TEMPLATE = wordSet('( { :: << * & && > ) , ; const');

export function atName(p: Parser): boolean {
  return p.atIdentifier() || (p.at('::') && p.peek().text !== 'new' && p.peek().text !== 'delete');
}

/** name: [ '::' ] { qualifier '::' } last, where a `::` before `*` is left for a pointer to member */
export function parseName(p: Parser, context: NameContext): Name {
  const start = p.position;
  const global = p.accept('::');
  const qualifiers: Qualifier[] = [];
  if (p.at('decltype')) {
    const specifier = parseDecltype(p);
    if (specifier.kind === 'decltype') qualifiers.push(specifier);
    p.expect('::');
  }
  for (;;) {
    const qualified = global || qualifiers.length > 0;
    const forced = (qualified || context === 'member') && p.accept('template');
    const last = p.atIdentifier()
      ? parseIdentifierPart(p, forced ? 'type' : context, global, qualifiers)
      : parseSpecialPart(p, context === 'member' ? 'a member name' : 'a name');
    if (last.kind !== 'identifier' || !p.at('::') || p.peek().text === '*') {
      return { global, qualifiers, last, span: p.spanFrom(start) };
    }
    p.advance();
    p.limitChain(qualifiers.push(last));
  }
}

/** identifier [ template-arguments ] */
function parseIdentifierPart(
  p: Parser,
  context: NameContext,
  global: boolean,
  qualifiers: readonly Qualifier[],
): IdentifierPart {
  const start = p.position;
  const { text, span } = p.advance();
  if (!p.at('<')) return { kind: 'identifier', text, span };
  let templateArguments: readonly TemplateArgument[] | undefined;
  if (context === 'type') templateArguments = parseTemplateArguments(p);
  else if (context === 'member' && qualifiers.length === 0) templateArguments = tryMemberArguments(p, text);
  else templateArguments = argumentsFor(p, p.names.find(p.scope, global, qualifiers, text));
  return { kind: 'identifier', text, templateArguments, span: p.spanFrom(start) };
}

function argumentsFor(p: Parser, entry: Entry | undefined): readonly TemplateArgument[] | undefined {
  if (entry?.kind === 'value' || entry?.kind === 'namespace') return undefined;
  if (entry?.kind === 'type-template' || entry?.kind === 'type') return parseTemplateArguments(p);
  return p.attempt(() => {
    const list = parseTemplateArguments(p);
    if (entry) return list;
    const plausible = p.atIdentifier() || AFTER_UNKNOWN_TEMPLATE.has(p.token.text);
    return plausible && !list.some(isLogical) ? list : undefined;
  });
}

/** We do not know the object's class, only whether any class has a member template of this name. */
function tryMemberArguments(p: Parser, name: string): readonly TemplateArgument[] | undefined {
  const kinds = p.names.kindsAsMember(name);
  if (!kinds.some((kind) => kind.endsWith('template'))) return undefined;
  return p.attempt(() => {
    const list = parseTemplateArguments(p);
    const comparison = kinds.includes('value') && list.some(isLogical);
    return (p.at('(') || p.at('::')) && !comparison ? list : undefined;
  });
}

/** As in `a < b && c > (d)`. */
function isLogical(argument: TemplateArgument): boolean {
  if (argument.kind !== 'expression' || argument.expression.kind !== 'binary') return false;
  return argument.expression.operator === '&&' || argument.expression.operator === '||';
}

/** '~' identifier | 'operator' ( operator | '""' suffix | type ) */
function parseSpecialPart(p: Parser, what: string): NamePart {
  const start = p.position;
  if (p.accept('~')) {
    const { text } = p.expectIdentifier('a class name');
    if (p.at('<')) parseTemplateArguments(p);
    return { kind: 'destructor', text, span: p.spanFrom(start) };
  }
  if (!p.accept('operator')) {
    const gap = pointAfter(p.previous.span);
    p.expected(what);
    return { kind: 'identifier', text: '', span: gap };
  }
  if (p.token.text.startsWith('""')) {
    const suffix =
      p.advance().text.slice(2) || (p.at('if') ? p.advance() : p.expectIdentifier('a suffix')).text;
    return { kind: 'literal-operator', suffix, span: p.spanFrom(start) };
  }
  const operator = parseOperator(p);
  if (!operator) return { kind: 'conversion', type: parseTypeId(p, 'conversion'), span: p.spanFrom(start) };
  const templateArguments = p.at('<') ? p.attempt(() => parseTemplateArguments(p)) : undefined;
  return { kind: 'operator', operator, templateArguments, span: p.spanFrom(start) };
}

export function parseOperator(p: Parser): string | undefined {
  if (p.at('new') || p.at('delete')) {
    const { text } = p.advance();
    return p.at('[') && p.peek().text === ']' ? text + p.advance().text + p.advance().text : text;
  }
  if (p.at('(')) return p.bracketed('(', ')', () => '()');
  if (p.at('[')) return p.bracketed('[', ']', () => '[]');
  if (p.at('>') && p.peek() === p.token) return p.advance().text + p.advance().text;
  return OVERLOADABLE.has(p.token.text) ? p.advance().text : undefined;
}

/** template-arguments: '<' [ template-argument { ',' template-argument } ] '>' */
function parseTemplateArguments(p: Parser): readonly TemplateArgument[] {
  const start = p.position;
  const known = p.argumentLists.get(start);
  if (known?.list) {
    p.seek(known.end);
    return known.list;
  }
  if (known && p.tentative) {
    p.expected('template arguments');
    return [];
  }
  p.advance();
  const list = p.at('>') ? [] : p.commaSeparated(parseTemplateArgument);
  p.expect('>');
  p.argumentLists.set(start, { list: p.failed ? undefined : list, end: p.position });
  return list;
}

/** template-argument: ( name | type-id | conditional ) [ '...' ] */
export function parseTemplateArgument(p: Parser): TemplateArgument {
  return p.withAngle('template', () => p.nested(parseArgument));
}

function parseArgument(p: Parser): TemplateArgument {
  const start = p.position;
  const head = classify(p);
  if (head.name && ENDS_ARGUMENT.includes(p.tokenAt(head.end).text)) {
    p.seek(head.end);
    return { kind: 'name', name: head.name, pack: p.accept('...'), span: p.spanFrom(start) };
  }
  const type = tryTypeId(p, ENDS_ARGUMENT, head);
  if (type) return { kind: 'type', type, pack: p.accept('...'), span: p.spanFrom(start) };
  const expression = parseConditional(p);
  return { kind: 'expression', expression, pack: p.accept('...'), span: p.spanFrom(start) };
}

/** The word, if the name is no more than that. */
export function plainWord(name: Name | undefined): string | undefined {
  if (!name || name.global || name.qualifiers.length > 0 || name.last.kind !== 'identifier') return undefined;
  return name.last.templateArguments ? undefined : name.last.text;
}
