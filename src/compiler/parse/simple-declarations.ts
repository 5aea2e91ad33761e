import type {
  BindingDeclaration,
  Declaration,
  Declarator,
  InitDeclarator,
  SimpleDeclaration,
  Specifiers,
} from './ast';
import { parseAttributes } from './attributes';
import { scopeOfType } from './classes';
import { parseDeclarator } from './declarators';
import { parseConditional, tryInitializer } from './expressions';
import { atFunctionBody, parseFunctionDefinition } from './functions';
import { supplyMissingType } from './missing-types';
import type { Entry, Scope } from './name-table';
import { plainWord } from './names';
import type { Parser } from './parser';
import { expectSemicolon, skipBrackets } from './recovery';
import {
  complainOfSemicolon,
  type DeclarationContext,
  definesType,
  lacksSemicolon,
  parseSpecifiers,
  withKeywordsAfterPointer,
} from './specifiers';

/** What stands before the initializer or the body. */
export type DeclaratorHead = Pick<InitDeclarator, 'declarator' | 'override' | 'final'>;

/** specifiers [ init-declarator { ',' init-declarator } ] ';' | bindings ';' | function-definition | guide */
export function parseSimpleDeclaration(p: Parser, context: DeclarationContext): Declaration {
  const start = p.position;
  const written = parseSpecifiers(p, context);
  const specifiers = written.type
    ? withKeywordsAfterPointer(p, written)
    : supplyMissingType(p, written, context, start);
  if (!specifiers) return { kind: 'empty', span: p.spanFrom(start) };
  const simple = (declarators: InitDeclarator[]): SimpleDeclaration => ({
    kind: 'simple',
    specifiers,
    declarators: declarators.filter(isNamed),
    span: p.spanFrom(start),
  });
  if (definesType(specifiers.type) && lacksSemicolon(p)) {
    complainOfSemicolon(p);
    return simple([]);
  }
  if (p.accept(';') || p.failed) return simple([]);
  if (atBindings(p, specifiers)) {
    const bindings = parseBindings(p, specifiers, start);
    if (!bindings.initializer) p.expect('=');
    expectSemicolon(p);
    return bindings.initializer ? bindings : { kind: 'empty', span: bindings.span };
  }
  const { scope } = p;
  const firstStart = p.position;
  const head = parseHead(p, specifiers, context);
  if (atFunctionBody(p, head.declarator, start)) {
    const definition = parseFunctionDefinition(p, specifiers, head, context, start);
    p.scope = scope;
    return definition;
  }
  const declarators = [finishDeclarator(p, head, context, firstStart, scope)];
  while (p.accept(',')) declarators.push(parseInitDeclarator(p, specifiers, context));
  expectSemicolon(p);
  return (!specifiers.type && asDeductionGuide(p, head.declarator, start)) || simple(declarators);
}

/** The same in the parentheses of an `if` or a `for`, without the `;`. */
export function parseHeaderDeclaration(p: Parser): SimpleDeclaration | BindingDeclaration {
  const start = p.position;
  const written = parseSpecifiers(p, 'block');
  const specifiers = written.type ? written : { ...written, type: p.expected('a type') };
  if (atBindings(p, specifiers)) return parseBindings(p, specifiers, start);
  const declarators = p.commaSeparated(() => parseInitDeclarator(p, specifiers, 'block')).filter(isNamed);
  return { kind: 'simple', specifiers, declarators, span: p.spanFrom(start) };
}

function isNamed({ declarator, bitWidth }: InitDeclarator): boolean {
  const last = declarator.name?.last;
  return last ? last.kind !== 'identifier' || last.text !== '' : bitWidth !== undefined;
}

function parseInitDeclarator(p: Parser, specifiers: Specifiers, context: DeclarationContext): InitDeclarator {
  const { position, scope } = p;
  return finishDeclarator(p, parseHead(p, specifiers, context), context, position, scope);
}

/** declarator [ 'asm' '(' string ')' ] { 'override' | 'final' } attributes, or nothing before a bit-field's `:` */
function parseHead(p: Parser, specifiers: Specifiers, context: DeclarationContext): DeclaratorHead {
  const { scope, declaringScope } = p;
  const { type, keywords } = specifiers;
  const isVoid = type?.kind === 'builtin' && type.name === 'void' && !p.at('*');
  const neverInitialized = context === 'class' || !type || isVoid || keywords.has('typedef');
  const unnamed = context === 'class' && p.at(':');
  let declarator = parseDeclarator(p, unnamed ? 'abstract' : neverInitialized ? 'member' : 'variable');
  if (p.peek().text === '(' && !p.startsLine() && p.accept('asm')) skipBrackets(p);
  const virtualWords: string[] = [];
  while (p.at('override') || p.at('final')) virtualWords.push(p.advance().text);
  const attributes = parseAttributes(p, declarator.attributes);
  if (attributes !== declarator.attributes) declarator = { ...declarator, attributes };
  const word = plainWord(declarator.name);
  if (word && type && !keywords.has('friend')) {
    p.names.declare(declaringScope, word, entryFor(p, specifiers, declarator, scope.kind === 'template'));
  }
  return { declarator, override: virtualWords.includes('override'), final: virtualWords.includes('final') };
}

function entryFor(
  p: Parser,
  { type, keywords }: Specifiers,
  declarator: Declarator,
  template: boolean,
): Entry {
  if (keywords.has('typedef')) return { kind: 'type', scope: scopeOfType(p, type) };
  const isFunction = declarator.derivations.at(-1)?.kind === 'function';
  return {
    kind: template ? 'value-template' : isFunction ? 'function' : 'value',
    kernel: keywords.has('__global__'),
  };
}

/** [ ':' conditional ] [ initializer ] | '=' ( '0' | 'default' | 'delete' ) */
function finishDeclarator(
  p: Parser,
  head: DeclaratorHead,
  context: DeclarationContext,
  start: number,
  outerScope: Scope,
): InitDeclarator {
  const bitWidth = context === 'class' && p.accept(':') ? parseConditional(p) : undefined;
  const definedAs = head.declarator.derivations.at(-1)?.kind === 'function' ? tryDefinedAs(p) : undefined;
  const initializer = definedAs ? undefined : tryInitializer(p);
  p.scope = outerScope;
  const { declarator, override, final } = head;
  return { declarator, initializer, bitWidth, definedAs, override, final, span: p.spanFrom(start) };
}

function tryDefinedAs(p: Parser): InitDeclarator['definedAs'] {
  const { text } = p.peek();
  const definedAs = text === '0' ? 'pure' : text === 'default' || text === 'delete' ? text : undefined;
  if (!definedAs || !p.accept('=')) return undefined;
  p.advance();
  return definedAs;
}

/** guide: identifier parameters '->' type-id */
function asDeductionGuide(
  p: Parser,
  { name, derivations }: Declarator,
  start: number,
): Declaration | undefined {
  const [signature] = derivations;
  const text = plainWord(name);
  if (!name || !text || signature?.kind !== 'function' || !signature.trailingReturn) return undefined;
  const { parameters, trailingReturn: result } = signature;
  return {
    kind: 'deduction-guide',
    name: { text, span: name.span },
    parameters,
    result,
    span: p.spanFrom(start),
  };
}

function atBindings(p: Parser, specifiers: Specifiers): boolean {
  return specifiers.type?.kind === 'auto' && p.peek(p.at('&') || p.at('&&') ? 1 : 0).text === '[';
}

/** bindings: [ '&' | '&&' ] '[' identifier { ',' identifier } ']' [ initializer ] */
function parseBindings(p: Parser, specifiers: Specifiers, start: number): BindingDeclaration {
  const reference = p.accept('&') ? '&' : p.accept('&&') ? '&&' : undefined;
  const names = p.bracketed('[', ']', () => p.commaSeparated(() => p.expectIdentifier('a name')));
  for (const name of names) p.names.declare(p.declaringScope, name.text, { kind: 'value' });
  return {
    kind: 'binding',
    specifiers,
    reference,
    names,
    initializer: tryInitializer(p),
    span: p.spanFrom(start),
  };
}
