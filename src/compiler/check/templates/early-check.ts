import type * as ast from '../../parse/ast';
import { lookupUnqualified } from '../names/lookup';
import type { Scope } from '../names/scope';
import { reportUnknown } from '../names/unknown';
import { error, insertBefore } from '../report';
import { mentionsOf } from './packs';

type Syntax =
  | ast.Declaration
  | ast.Statement
  | ast.Expression
  | ast.TypeSpecifier
  | ast.TemplateParameter
  | ast.Capture
  | ast.Derivation;

/** Every node under a declaration that has a `kind`, function bodies included. */
function nodesUnder(node: object, found: Syntax[] = []): Syntax[] {
  if ('kind' in node) found.push(node as Syntax);
  if ('body' in node && typeof node.body === 'function')
    nodesUnder((node as ast.FunctionDefinition).body(), found);
  const children: unknown[] = Object.values(node);
  for (const child of children) {
    if (typeof child === 'object' && child !== null && !('endColumn' in child)) nodesUnder(child, found);
  }
  return found;
}

function wordOf(name: ast.Name | undefined): string[] {
  return name?.last.kind === 'identifier' ? [name.last.text] : [];
}

function namesCaughtBy(handlers: readonly ast.Handler[]): string[] {
  return handlers.flatMap(({ parameter }) => wordOf(parameter?.declarator.name));
}

function namesDeclaredBy(node: Syntax): readonly string[] {
  switch (node.kind) {
    case 'simple':
      return node.declarators.flatMap(({ declarator }) => wordOf(declarator.name));
    case 'function':
      // The kind is shared by a definition and by the parameter list of a declarator.
      return 'parameters' in node
        ? node.parameters.flatMap(({ declarator }) => wordOf(declarator.name))
        : [...wordOf(node.declarator.name), ...namesCaughtBy(node.body().handlers)];
    case 'try':
      return namesCaughtBy(node.handlers);
    case 'binding':
      return node.names.map(({ text }) => text);
    case 'using':
      return node.names.flatMap(({ name }) => wordOf(name));
    case 'enum':
      return [...wordOf(node.name), ...(node.enumerators ?? []).map(({ name }) => name.text)];
    case 'class':
    case 'elaborated':
      return wordOf(node.name);
    case 'alias':
    case 'namespace-alias':
    case 'variable':
    case 'type':
    case 'value':
    case 'template':
      return 'name' in node && node.name ? [node.name.text] : [];
    default:
      return [];
  }
}

function checkShadowing(scope: Scope, inner: ast.TemplateDeclaration, outer: ReadonlySet<string>): void {
  for (const { name } of inner.parameters) {
    if (!name || !outer.has(name.text)) continue;
    error(
      scope,
      name.span,
      'redefinition',
      `the enclosing template already has a parameter \`${name.text}\``,
      { help: 'Give this one another name, such as `U`.' },
    );
  }
}

function checkTypename(
  scope: Scope,
  { specifiers: { type }, declarators }: ast.SimpleDeclaration,
  parameters: ReadonlySet<string>,
  declared: ReadonlySet<string>,
): void {
  if (type?.kind !== 'named' || type.typename || declarators.length === 0) return;
  const depends = type.name.qualifiers.some((part) => {
    if (part.kind !== 'identifier') return false;
    // The template's own class is known without being instantiated.
    if (!part.templateArguments || declared.has(part.text)) return parameters.has(part.text);
    return part.templateArguments.some((argument) =>
      [...mentionsOf(argument).all].some((word) => parameters.has(word)),
    );
  });
  if (!depends) return;
  error(
    scope,
    type.span,
    'missing-typename',
    'this type depends on a template parameter, so it needs `typename` before it',
    {
      notes: [
        { text: 'Until the template is instantiated, the compiler assumes that such a name is a value.' },
      ],
      fix: insertBefore(type.span, 'typename ', 'Add `typename`'),
    },
  );
}

/**
 * A template is checked in full only when it is instantiated. This finds at once the names that are declared
 * neither before it nor anywhere inside it, and gives up where names could come from somewhere else.
 */
export function checkTemplateEarly(scope: Scope, template: ast.TemplateDeclaration): void {
  const nodes = nodesUnder(template);
  const declared = new Set(nodes.flatMap(namesDeclaredBy));
  const parameters = new Set(template.parameters.flatMap(({ name }) => name?.text ?? []));
  const open = nodes.some(
    (node) => node.kind === 'using-namespace' || (node.kind === 'class' && node.bases.length > 0),
  );
  // A call with an argument that may be dependent is looked up again on instantiation.
  const deferred = new Set(
    nodes.flatMap((node) =>
      (node.kind === 'call' || node.kind === 'launch') &&
      node.arguments.some((each) =>
        [...mentionsOf(each).all].some((word) => word === 'this' || declared.has(word)),
      )
        ? [node.callee]
        : [],
    ),
  );
  for (const node of nodes) {
    if (node.kind === 'simple') checkTypename(scope, node, parameters, declared);
    if (node.kind === 'template' && node !== template && 'declaration' in node)
      checkShadowing(scope, node, parameters);
    if (
      open ||
      (node.kind !== 'name' && node.kind !== 'named') ||
      (node.kind === 'name' && deferred.has(node))
    )
      continue;
    const { global, qualifiers, last } = node.name;
    if (
      global ||
      qualifiers.length > 0 ||
      last.kind !== 'identifier' ||
      declared.has(last.text) ||
      /^__(builtin_|func__|FUNCTION__|PRETTY_FUNCTION__)/.test(last.text)
    )
      continue;
    if (lookupUnqualified(scope, { name: last.text }).length === 0)
      reportUnknown(scope, last, undefined, node.kind === 'named' ? 'type' : 'name');
  }
}
