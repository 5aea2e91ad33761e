import type { Declaration, Identifier, TemplateParameter, TypeId } from './ast';
import { parseDeclaration, requireFileScope } from './declarations';
import { declareValue, parseDeclarator } from './declarators';
import { parseTemplateArgument, plainWord } from './names';
import type { Parser } from './parser';
import { type DeclarationContext, parseSpecifiers } from './specifiers';

/** 'template' template-parameters declaration | [ 'extern' ] 'template' declaration */
export function parseTemplate(p: Parser, context: DeclarationContext): Declaration {
  const start = p.position;
  if (context === 'block') requireFileScope(p, context, 'a template');
  const extern = p.accept('extern');
  p.advance();
  if (!p.at('<')) {
    const declaration = p.failed ? undefined : parseDeclaration(p, context);
    if (declaration?.kind !== 'simple') p.expected('`<` and template parameters');
    const span = p.spanFrom(start);
    return declaration?.kind === 'simple'
      ? { kind: 'explicit-instantiation', extern, declaration, span }
      : { kind: 'empty', span };
  }
  return p.inScope('template', () => {
    const parameters = parseTemplateParameters(p);
    if (p.failed) return { kind: 'empty', span: p.spanFrom(start) };
    return {
      kind: 'template',
      parameters,
      declaration: parseDeclaration(p, context),
      span: p.spanFrom(start),
    };
  });
}

/** template-parameters: '<' [ template-parameter { ',' template-parameter } ] '>' */
function parseTemplateParameters(p: Parser): TemplateParameter[] {
  return p.bracketed('<', '>', () =>
    p.at('>') || p.failed ? [] : p.commaSeparated(() => p.nested(parseTemplateParameter)),
  );
}

/**
 * template-parameter: ( [ 'template' template-parameters ] ( 'class' | 'typename' ) [ '...' ] [ identifier ]
 *   | specifiers declarator ) [ '=' template-argument ]
 */
function parseTemplateParameter(p: Parser): TemplateParameter {
  const start = p.position;
  const parameters = p.accept('template')
    ? p.inScope('template', () => parseTemplateParameters(p))
    : undefined;
  const ending = () => ({
    defaultArgument: p.accept('=') ? parseTemplateArgument(p) : undefined,
    span: p.spanFrom(start),
  });
  if (parameters || atTypeParameter(p)) {
    if (!p.accept('class')) p.expect('typename');
    const pack = p.accept('...');
    const name = p.atIdentifier() ? p.expectIdentifier('a name') : undefined;
    if (name) p.names.declare(p.scope, name.text, { kind: parameters ? 'type-template' : 'type' });
    return parameters
      ? { kind: 'template', name, pack, parameters, ...ending() }
      : { kind: 'type', name, pack, ...ending() };
  }
  const specifiers = parseSpecifiers(p, 'parameter');
  const declarator = parseDeclarator(p, 'parameter', true);
  declareValue(p, declarator.name);
  const text = plainWord(declarator.name);
  const name: Identifier | undefined =
    text && declarator.name ? { text, span: declarator.name.span } : undefined;
  const type: TypeId = {
    kind: 'type-id',
    specifiers,
    derivations: declarator.derivations,
    span: specifiers.span,
  };
  return { kind: 'value', name, pack: declarator.pack, type, ...ending() };
}

/** As opposed to `typename T::size_type N`. */
function atTypeParameter(p: Parser): boolean {
  if (!p.at('class') && !p.at('typename')) return false;
  const after = p.peek(p.peek().kind === 'identifier' ? 2 : 1).text;
  return after !== '::' && after !== '<' && after !== '*';
}
