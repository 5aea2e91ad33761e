import { pointBefore } from '../spans';
import type { Declaration, Identifier, NamespaceDefinition, UsingDeclaration } from './ast';
import { parseAttributes } from './attributes';
import { scopeOfType, tryAccess } from './classes';
import { parseTypeId } from './declarators';
import { parseConditional } from './expressions';
import { skipGap } from './gaps';
import { parseName } from './names';
import type { Parser } from './parser';
import { parseStringText } from './primary-expressions';
import { expectClosingBrace, expectSemicolon, recoverStatement } from './recovery';
import { parseSimpleDeclaration } from './simple-declarations';
import { skimFunction } from './skim';
import type { DeclarationContext } from './specifiers';
import { insertion, syntaxError } from './syntax-errors';
import { parseTemplate } from './templates';

/** { declaration }, up to a `}` or the end of the file */
export function parseDeclarationList(
  p: Parser,
  context: DeclarationContext,
  hasBases = false,
): Declaration[] {
  const declarations: Declaration[] = [];
  while (!p.at('}') && !p.done) declarations.push(...parseNext(p, context, hasBases));
  return declarations;
}

/** One declaration, or all those of a gap in one of our headers. */
export function parseNext(p: Parser, context: DeclarationContext, hasBases = false): Declaration[] {
  const gap = p.source.gaps.get(p.position);
  return gap ? skipGap(p, gap) : [skimFunction(p, context, hasBases) ?? parseAndRecover(p, context)];
}

function parseAndRecover(p: Parser, context: DeclarationContext): Declaration {
  const start = p.position;
  const declaration = parseDeclaration(p, context);
  if (p.blocksEndAt === p.position && !p.done) p.blocksEndAt = -1;
  recoverStatement(p, start);
  return declaration;
}

export function parseDeclaration(p: Parser, context: DeclarationContext): Declaration {
  return p.nested(() => {
    const start = p.position;
    if (p.accept(';')) return { kind: 'empty', span: p.spanFrom(start) };
    const access = context === 'class' ? tryAccess(p) : undefined;
    if (access) {
      p.expect(':');
      return { kind: 'access', access, span: p.spanFrom(start) };
    }
    const { text } = p.token;
    const next = p.peek();
    if (text === 'template' || (text === 'extern' && next.text === 'template'))
      return parseTemplate(p, context);
    if (text === 'namespace' || (text === 'inline' && next.text === 'namespace'))
      return parseNamespace(p, context);
    if (text === 'extern' && next.kind === 'string') return parseLinkage(p, context);
    if (context === 'namespace') rejectBareDirective(p);
    if (text === 'asm') p.unsupported('assembly outside a function');
    if (text === 'using') return parseUsing(p);
    return text === 'static_assert' ? parseStaticAssert(p) : parseSimpleDeclaration(p, context);
  });
}

function rejectBareDirective(p: Parser): void {
  const { text, span } = p.token;
  const next = p.peek();
  const directive =
    text === 'include'
      ? next.text === '<' || next.kind === 'string'
      : text === 'define' && next.kind === 'identifier';
  if (directive && !p.names.lookup(p.scope, text))
    p.fail(
      syntaxError(
        'unknown-directive',
        `\`${text}\` needs a \`#\` before it`,
        span,
        undefined,
        insertion(pointBefore(span), '#'),
      ),
    );
}

export function requireFileScope(p: Parser, context: DeclarationContext, what: string): void {
  if (context === 'namespace') return;
  const message = `${what} cannot be declared inside a ${context === 'class' ? 'class' : 'function'}`;
  p.fail(
    syntaxError(
      'misplaced-declaration',
      message,
      p.token.span,
      'Move it out, or look for a missing `}` above.',
    ),
  );
}

/** [ 'inline' ] 'namespace' [ identifier { '::' identifier } ] '{' declarations '}' | namespace-alias */
function parseNamespace(p: Parser, context: DeclarationContext): Declaration {
  const start = p.position;
  if (p.peek(2).text === '=') return parseNamespaceAlias(p);
  requireFileScope(p, context, 'a namespace');
  const inline = p.accept('inline');
  p.advance();
  parseAttributes(p);
  const parseLevel = (): NamespaceDefinition => {
    const name = p.atIdentifier() ? p.expectIdentifier('a name') : undefined;
    const declarations = p.inScope(openNamespace(p, name, inline), () =>
      p.accept('::') ? [p.nested(parseLevel)] : parseBraced(p),
    );
    return { kind: 'namespace', name, inline, declarations, span: p.spanFrom(start) };
  };
  return p.failed ? { kind: 'empty', span: p.spanFrom(start) } : parseLevel();
}

function openNamespace(p: Parser, name: Identifier | undefined, inline: boolean) {
  const earlier = p.names.declaredIn(p.scope, name?.text ?? '', true);
  const scope = (earlier?.kind === 'namespace' && earlier.scope) || p.names.createScope('namespace', p.scope);
  p.names.declare(p.scope, name?.text ?? '', { kind: 'namespace', scope });
  if (inline || !name) p.names.addBase(p.scope, scope);
  return scope;
}

function parseBraced(p: Parser): Declaration[] {
  parseAttributes(p);
  p.expect('{');
  const declarations = parseDeclarationList(p, 'namespace');
  expectClosingBrace(p);
  return declarations;
}

/** namespace-alias: 'namespace' identifier '=' name ';' */
function parseNamespaceAlias(p: Parser): Declaration {
  const start = p.position;
  p.advance();
  const name = p.expectIdentifier('a name');
  p.expect('=');
  const target = parseName(p, 'type');
  p.names.declare(p.scope, name.text, {
    kind: 'namespace',
    scope: p.names.resolve(p.scope, target, true)?.scope,
  });
  expectSemicolon(p);
  return { kind: 'namespace-alias', name, target, span: p.spanFrom(start) };
}

/** 'extern' string ( '{' declarations '}' | declaration ) */
function parseLinkage(p: Parser, context: DeclarationContext): Declaration {
  const start = p.position;
  requireFileScope(p, context, '`extern "C"` code');
  p.advance();
  const { span } = p.token;
  const written = parseStringText(p);
  if (written !== 'C' && written !== 'C++') {
    p.complain(syntaxError('invalid-linkage', 'the language after `extern` must be `"C"` or `"C++"`', span));
  }
  const braced = p.at('{');
  const declarations = braced ? parseBraced(p) : p.failed ? [] : [parseDeclaration(p, context)];
  return {
    kind: 'linkage',
    language: written === 'C++' ? 'C++' : 'C',
    braced,
    declarations,
    span: p.spanFrom(start),
  };
}

/** 'using' ( 'namespace' name | identifier attributes '=' type-id | using-name { ',' using-name } ) ';' */
function parseUsing(p: Parser): Declaration {
  const start = p.position;
  p.advance();
  const finish = () => {
    expectSemicolon(p);
    return p.spanFrom(start);
  };
  if (p.accept('namespace')) {
    const name = parseName(p, 'type');
    const scope = p.names.resolve(p.scope, name, true)?.scope;
    if (scope) p.names.addUsing(p.scope, scope);
    return { kind: 'using-namespace', name, span: finish() };
  }
  if (!p.atIdentifier() || !/^(?:=|\[|__attribute__)$/.test(p.peek().text)) {
    return { kind: 'using', names: p.commaSeparated(parseUsingName), span: finish() };
  }
  const name = p.expectIdentifier('a name');
  const attributes = parseAttributes(p);
  p.expect('=');
  const type = parseTypeId(p, 'abstract', 'parameter');
  const kind = p.scope.kind === 'template' ? 'type-template' : 'type';
  p.names.declare(p.declaringScope, name.text, { kind, scope: scopeOfType(p, type.specifiers.type) });
  return { kind: 'alias', name, type, attributes, span: finish() };
}

/** using-name: [ 'typename' ] name [ '...' ] */
function parseUsingName(p: Parser): UsingDeclaration['names'][number] {
  const typename = p.accept('typename');
  const name = parseName(p, 'type');
  const entry = typename ? ({ kind: 'type' } as const) : p.names.resolve(p.scope, name);
  if (entry && name.last.kind === 'identifier') p.names.declare(p.declaringScope, name.last.text, entry);
  return { name, typename, pack: p.accept('...') };
}

/** 'static_assert' '(' conditional [ ',' string ] ')' ';' */
function parseStaticAssert(p: Parser): Declaration {
  const start = p.position;
  p.advance();
  const parts = p.bracketed('(', ')', () => ({
    condition: parseConditional(p),
    message: p.accept(',') ? parseStringText(p) : undefined,
  }));
  expectSemicolon(p);
  return { kind: 'static-assert', ...parts, span: p.spanFrom(start) };
}
