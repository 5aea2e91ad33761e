import type { Span } from '../../ir/span';
import { CUDA_KEYWORDS, wordSet } from '../lex/keywords';
import type { Attribute, Name, SpecifierKeyword, Specifiers, TypeSpecifier } from './ast';
import { atAttribute, parseAttributes } from './attributes';
import { BUILTIN_WORDS, builtinType } from './builtin-types';
import { parseClass, parseEnum } from './classes';
import { classify } from './classify';
import { parseTypeId, tryTypeId } from './declarators';
import { parseExpression } from './expressions';
import { misspeltKeyword } from './misspellings';
import { atName, parseName, plainWord } from './names';
import type { Parser } from './parser';
import { afterBrackets } from './recovery';
import { missingToken, syntaxError } from './syntax-errors';

export type DeclarationContext = 'namespace' | 'class' | 'block';
/** Only a declaration may leave its type out, and a `type-id` may not define a class. */
export type SpecifierContext = DeclarationContext | 'parameter' | 'type-id';

export const SPECIFIER_KEYWORDS = wordSet(`
  const volatile __restrict__ typedef static extern register thread_local mutable inline virtual explicit friend
  constexpr __global__ __device__ __host__ __shared__ __constant__ __managed__ __grid_constant__ __forceinline__
  __noinline__`);
const QUALIFIERS = wordSet('const volatile __restrict__');
const STORAGE_CLASSES: readonly SpecifierKeyword[] = ['typedef', 'static', 'extern', 'register', 'mutable'];
const AFTER_UNTYPED_NAME = wordSet('= ; , [ ( . -> ++ -- += -= *= /= << <');
const NO_KEYWORDS: ReadonlyMap<SpecifierKeyword, Span> = new Map();

export function isSpecifierKeyword(text: string): text is SpecifierKeyword {
  return SPECIFIER_KEYWORDS.has(text);
}

/** specifiers: { keyword | attribute | type-specifier }, with at most one type */
export function parseSpecifiers(p: Parser, context: SpecifierContext): Specifiers {
  const start = p.position;
  let keywords: Map<SpecifierKeyword, Span> | undefined;
  let attributes: readonly Attribute[] = [];
  let type: TypeSpecifier | undefined;
  const words: string[] = [];
  for (;;) {
    const { span } = p.token;
    const text = (p.atIdentifier() && context !== 'type-id' && correctedSpecifier(p)) || p.token.text;
    if (isSpecifierKeyword(text) && (context !== 'type-id' || QUALIFIERS.has(text))) {
      addKeyword(p, (keywords ??= new Map()), text);
      p.advance();
    } else if (text === '_Complex') {
      p.unsupported("C's `_Complex` types");
    } else if (atAttribute(p)) {
      attributes = parseAttributes(p, attributes);
    } else if (BUILTIN_WORDS.has(text) && (!type || words.length > 0)) {
      type = addBuiltinWord(p, words, text, type?.span ?? span);
    } else {
      const next = type ? undefined : parseTypeSpecifier(p, context, keywords ?? NO_KEYWORDS);
      if (!next) break;
      type = next;
      if (definesType(type) && lacksSemicolon(p)) break;
    }
  }
  if (!type && (context === 'parameter' || context === 'type-id')) type = p.expected('a type');
  return { type, keywords: keywords ?? NO_KEYWORDS, attributes, span: p.spanFrom(start) };
}

function addKeyword(p: Parser, keywords: Map<SpecifierKeyword, Span>, keyword: SpecifierKeyword): void {
  const { span } = p.token;
  const rival = STORAGE_CLASSES.includes(keyword) && STORAGE_CLASSES.find((each) => keywords.has(each));
  if (rival)
    p.complain(
      syntaxError(
        'invalid-specifier',
        `\`${keyword}\` cannot follow \`${rival}\``,
        span,
        'Keep only one of them.',
      ),
    );
  else if (keywords.has(keyword) && QUALIFIERS.has(keyword))
    p.warn('repeated-qualifier', `\`${keyword}\` is written twice`, span);
  keywords.set(keyword, span);
  if (keyword === '__forceinline__') keywords.set('inline', span);
}

/** CUDA's keywords are attributes to nvcc, so `float *__device__ f()` is allowed too. */
export function withKeywordsAfterPointer(p: Parser, specifiers: Specifiers): Specifiers {
  let { keywords } = specifiers;
  for (let ahead = 0; ; ahead++) {
    const { text, span } = p.peek(ahead);
    if (CUDA_KEYWORDS.has(text) && isSpecifierKeyword(text)) keywords = new Map(keywords).set(text, span);
    else if (text !== '*' && text !== '&' && !QUALIFIERS.has(text))
      return keywords === specifiers.keywords ? specifiers : { ...specifiers, keywords };
  }
}

/** As in `_global_ void f()`, where no name could stand. */
function correctedSpecifier(p: Parser): string | undefined {
  const next = p.peek();
  const beforeType =
    BUILTIN_WORDS.has(next.text) || (next.kind === 'identifier' && p.token.text.startsWith('_'));
  if (!beforeType || p.startsLine(p.position + 1)) return undefined;
  const misspelt = misspeltKeyword(p, p.token, [
    ...SPECIFIER_KEYWORDS,
    'unsigned',
    'signed',
    'long',
    'short',
  ]);
  if (misspelt) p.complain(misspelt.diagnostic);
  return misspelt?.keyword;
}

function addBuiltinWord(p: Parser, words: string[], word: string, span: Span): TypeSpecifier {
  words.push(word);
  const name = builtinType(words);
  if (!name) p.fail(syntaxError('invalid-type', `\`${words.join(' ')}\` is not a type`, p.token.span));
  p.advance();
  return name ? { kind: 'builtin', name, span } : { kind: 'error', span };
}

export function definesType(type: TypeSpecifier | undefined): boolean {
  return type?.kind === 'class' || type?.kind === 'enum';
}

/** Whether what follows the `}` of a class is another declaration, and no declarator. */
export function lacksSemicolon(p: Parser): boolean {
  if (p.previous.text !== '}' || p.failed) return false;
  if (p.token.kind === 'keyword') return p.startsLine() && !atAttribute(p);
  if (p.done || p.at('}')) return true;
  if (!p.startsLine() || !atName(p)) return false;
  const { kind, end } = classify(p);
  return kind === 'type' ? !/^[;,]$/.test(p.tokenAt(end).text) : p.tokenAt(end).kind === 'identifier';
}

export function complainOfSemicolon(p: Parser): void {
  p.complain({ ...missingToken(p, ';'), help: 'A `struct`, `class`, `union` or `enum` ends with `};`.' });
}

function parseTypeSpecifier(
  p: Parser,
  context: SpecifierContext,
  keywords: ReadonlyMap<SpecifierKeyword, Span>,
): TypeSpecifier | undefined {
  const start = p.position;
  const { text, span } = p.token;
  switch (text) {
    case 'struct':
    case 'class':
    case 'union':
      return parseClass(p, text, context !== 'type-id', keywords.has('friend'));
    case 'enum':
      return parseEnum(p, context !== 'type-id');
    case 'auto':
      p.advance();
      return { kind: 'auto', span };
    case 'typename':
      p.advance();
      return { kind: 'named', name: parseName(p, 'type'), typename: true, span: p.spanFrom(start) };
    case '__typeof__': {
      p.advance();
      const operand = p.bracketed('(', ')', () => tryTypeId(p, [')']) ?? parseExpression(p));
      return { kind: 'typeof', operand, span: p.spanFrom(start) };
    }
    case '__underlying_type': {
      p.advance();
      const type = p.bracketed('(', ')', () => parseTypeId(p));
      return { kind: 'underlying-type', type, span: p.spanFrom(start) };
    }
    case 'decltype':
      if (!atDecltypeQualifier(p)) return parseDecltype(p);
      break;
    default:
      if (!atName(p)) return undefined;
  }
  return parseNamedType(p, context);
}

function parseNamedType(p: Parser, context: SpecifierContext): TypeSpecifier | undefined {
  const start = p.position;
  const declares = context !== 'parameter' && context !== 'type-id';
  // Among ambiguous parentheses, a name is a type only if we know so or a declarator follows.
  if (context === 'parameter' && p.tentative) {
    const { kind, end } = classify(p);
    if (kind === 'value' || (kind === 'unknown' && p.tokenAt(end).kind !== 'identifier')) return undefined;
  }
  const name = parseName(p, 'type');
  if (declares && !p.failed && namesDeclarator(p, name, start)) {
    p.seek(start);
    return undefined;
  }
  return { kind: 'named', name, typename: false, span: name.span };
}

/** Whether the name just read is what is being declared, which then has no type. */
function namesDeclarator(p: Parser, name: Name, start: number): boolean {
  if (name.last.kind !== 'identifier') return true;
  if (!AFTER_UNTYPED_NAME.has(p.token.text) || (p.at('(') && /^[*&]$/.test(p.peek().text))) return false;
  if (p.at('(') && isConstructorName(p, name)) return true;
  const kind = p.names.resolve(p.scope, name)?.kind;
  if (kind === 'type-template' && p.at('('))
    return p.tokenAt(Math.max(afterBrackets(p, p.position), 0)).text === '->';
  const befriended = p.tokens[start - 1]?.text === 'friend';
  return kind !== 'type' && kind !== 'type-template' && !befriended && !(p.at('[') && !plainWord(name));
}

export function isConstructorName(p: Parser, { qualifiers, last }: Name): boolean {
  if (last.kind !== 'identifier') return false;
  const owner = qualifiers.at(-1);
  if (!owner) return last.text === p.declaringScope.className;
  return (
    owner.kind === 'identifier' &&
    owner.text === last.text &&
    p.names.qualifiedScope(p.scope, false, qualifiers)?.kind !== 'namespace'
  );
}

export function atDecltypeQualifier(p: Parser): boolean {
  if (!p.at('decltype') || p.peek().text !== '(') return false;
  return p.tokenAt(Math.max(afterBrackets(p, p.position + 1), 0)).text === '::';
}

/** 'decltype' '(' ( 'auto' | expression ) ')' */
export function parseDecltype(p: Parser): TypeSpecifier {
  const start = p.position;
  p.advance();
  const expression = p.bracketed('(', ')', () => (p.accept('auto') ? undefined : parseExpression(p)));
  const span = p.spanFrom(start);
  return expression ? { kind: 'decltype', expression, span } : { kind: 'decltype-auto', span };
}
