import type * as ast from '../../parse/ast';
import { completeClass } from '../classes/complete';
import { readAttributes } from '../declarations/attributes';
import { declare } from '../declarations/declare';
import type { Placement } from '../declarations/declare';
import { redeclareFunction } from '../declarations/declare-function';
import { functionKey, functionSyntaxOf, makeFunction, resolveFunctionType } from '../declarations/functions';
import { useFunction } from '../expressions/use';
import type { FunctionEntity } from '../model';
import { identity } from '../names/entities';
import { lookupQualified } from '../names/lookup';
import { lookupName, resolveQualifiers } from '../names/resolve';
import { addName, declaredIn, declaringScope, inLibrary, observeName, reenter } from '../names/scope';
import type { Scope } from '../names/scope';
import { isQualified, keyOf, templateArgumentsOf } from '../names/symbols';
import type {
  ClassTemplate,
  FunctionSyntax,
  FunctionTemplate,
  Template,
  TemplateHeader,
} from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { declaredHere, error, unsupported } from '../report';
import { keyOfParameters } from '../types/relations';
import { resolveSpecifiers } from '../types/resolve';
import { resolveArguments } from './arguments';
import { checkTemplateEarly } from './early-check';
import { compareTemplates, isConstrained, sameTemplateSignature, specializeForType } from './functions';
import { instantiateType } from './instances';
import { declaredName, isMemberOfTemplate, rememberOutOfLine } from './out-of-line';
import { inventParameters, spellingOf } from './syntax';

export function declareTemplate(scope: Scope, node: ast.TemplateDeclaration, placement: Placement): void {
  const { parameters, declaration } = node;
  const name = declaredName(declaration);
  if (name && isMemberOfTemplate(scope, node, name)) {
    if (parameters.length > 0) rememberOutOfLine(scope, node, name);
    else declare(scope, declaration, { ...placement, specialization: true });
    return;
  }
  if (scope.kind === 'namespace' && !inLibrary(scope, node.span) && !name?.qualifiers.length)
    checkTemplateEarly(scope, node);
  const header = { parameters, scope };
  const syntax = functionSyntaxOf(declaration);
  if (syntax) {
    const { syntax: rewritten, invented } = inventParameters(syntax);
    if (parameters.length > 0)
      declareFunctionTemplate({ parameters: [...parameters, ...invented], scope }, rewritten, placement);
    else specializeFunction(scope, syntax);
  } else if (declaration.kind === 'alias') {
    const { name, type } = declaration;
    publish(
      scope,
      {
        kind: 'alias-template',
        ...identity(scope, name.text, name.span),
        headers: [header],
        type,
        instances: new Map(),
      },
      placement,
    );
  } else if (declaration.kind === 'deduction-guide') {
    declareGuide(header, declaration);
  } else if (declaration.kind === 'simple' && name) {
    const { type } = declaration.specifiers;
    if (declaration.declarators.length > 0) declareVariableTemplate(header, declaration, name, placement);
    else declareClassTemplate(header, type?.kind === 'class' ? type : undefined, name, placement);
  } else if (declaration.kind !== 'empty') {
    error(
      scope,
      node.span,
      'invalid-template',
      '`template` must be followed by a function, a class, a variable or an alias',
    );
  }
}

function publish(scope: Scope, template: Template, { access }: Placement): void {
  template.access = access;
  addName(declaringScope(scope), template.name, template);
  observeName(scope, template.span, template);
}

export function declareGuide(header: TemplateHeader, node: ast.DeductionGuide): void {
  const template = declaredIn(header.scope, node.name.text).find((each) => each.kind === 'class-template');
  template?.guides.push({ ...header, node });
}

/** The earlier declaration that a name refers to, reporting a missing one where it is required. */
function findEarlier<Kind extends Template['kind']>(
  scope: Scope,
  name: ast.Name,
  kind: Kind,
): (Template & { kind: Kind }) | undefined {
  const required = isQualified(name) || templateArgumentsOf(name.last) !== undefined;
  const found = required
    ? lookupName(scope, name)
    : { meanings: declaredIn(declaringScope(scope), keyOf(name.last)) };
  if (typeof found === 'string') return undefined;
  const template = found.meanings.find(
    (each): each is Template & { kind: Kind } =>
      each.kind === kind && (required || each.library === inLibrary(scope, name.span)),
  );
  if (!template && required)
    error(scope, name.span, 'not-a-template', `there is no template \`${keyOf(name.last)}\` to specialise`);
  return template;
}

function declareClassTemplate(
  header: TemplateHeader,
  node: ast.ClassSpecifier | undefined,
  name: ast.Name,
  placement: Placement,
): void {
  const { scope } = header;
  const args = templateArgumentsOf(name.last);
  let template: ClassTemplate | undefined = findEarlier(scope, name, 'class-template');
  if (!template) {
    if (args || isQualified(name)) return;
    template = {
      kind: 'class-template',
      ...identity(scope, keyOf(name.last), name.last.span),
      headers: [],
      specializations: [],
      instances: new Map(),
      guides: [],
    };
    template.attributes =
      node &&
      readAttributes(
        scope,
        node.attributes.filter((each) => each.name !== 'aligned'),
      );
    publish(scope, template, placement);
  }
  const home = isQualified(name) ? { ...header, scope: reenter(scope, template.headers[0].scope) } : header;
  if (args) {
    template.specializations.push({ ...home, node, args });
    if (!node || header.parameters.length > 0 || inLibrary(scope, name.span)) return;
    const type = instantiateType(scope, template, resolveArguments(scope, args), name.span);
    if (type.kind === 'class') completeClass(type.entity);
    return;
  }
  if (template.headers.length > 0 && template.headers[0].parameters.length !== header.parameters.length) {
    error(
      scope,
      name.span,
      'conflicting-declaration',
      `\`${template.name}\` was declared with other template parameters`,
      declaredHere(template),
    );
    return;
  }
  template.headers.push(home);
  if (node && template.definition)
    error(
      scope,
      name.span,
      'redefinition',
      `\`${template.name}\` is already defined`,
      declaredHere(template),
    );
  else if (node) template.definition = { ...home, node };
}

function declareVariableTemplate(
  header: TemplateHeader,
  node: ast.SimpleDeclaration,
  name: ast.Name,
  placement: Placement,
): void {
  const { scope } = header;
  const args = templateArgumentsOf(name.last);
  if (args) {
    findEarlier(scope, name, 'variable-template')?.specializations.push({ ...header, node, args });
  } else if (isQualified(name)) {
    unsupported(scope, name.span, 'defining a member variable template outside its class');
  } else {
    const definition = { ...header, node };
    publish(
      scope,
      {
        kind: 'variable-template',
        ...identity(scope, keyOf(name.last), name.span),
        headers: [header],
        definition,
        specializations: [],
        instances: new Map(),
      },
      placement,
    );
  }
}

export function createFunctionTemplate(
  header: TemplateHeader,
  node: FunctionSyntax,
  home: Scope,
): FunctionTemplate {
  const declaration = { parameters: header.parameters, scope: header.scope, node };
  const last = node.declarator.name?.last;
  const { span } = last ?? node;
  const name = !last ? '' : last.kind === 'conversion' ? 'operator T' : keyOf(last);
  const definition = node.body ? declaration : undefined;
  return {
    kind: 'function-template',
    id: home.checker.nextId++,
    name,
    span,
    parent: home.owner,
    library: inLibrary(home, span),
    access: undefined,
    pattern: undefined,
    headers: [header],
    declaration,
    definition,
    instances: new Map(),
  };
}

export function declareFunctionTemplate(
  written: TemplateHeader,
  node: FunctionSyntax,
  placement: Placement,
): void {
  const { name } = node.declarator;
  const container = name && resolveQualifiers(written.scope, name);
  if (!name || typeof container === 'string') return;
  const home = container ?? placement.home ?? declaringScope(written.scope);
  const header = container ? { ...written, scope: reenter(written.scope, container) } : written;
  const template = createFunctionTemplate(header, node, home);
  const key = functionKey(node);
  // Two definitions with one pattern may still differ in their constraints, so only a bare declaration is merged.
  const alike = (home.kind === 'class' && !container ? [] : declaredIn(home, key)).filter(
    (each): each is FunctionTemplate =>
      each.kind === 'function-template' &&
      !(each.definition && node.body) &&
      each.library === template.library &&
      sameTemplateSignature(each, template),
  );
  // Our own signatures need no early check, and most are never matched against a call.
  const earlier =
    template.library && alike.length === 0
      ? undefined
      : (alike.find((each) => spellingOf(each.declaration) === spellingOf(template.declaration)) ??
        (container || !isConstrained(template) ? alike.at(0) : undefined));
  if (earlier) {
    earlier.headers.push(header);
    earlier.definition ??= template.definition;
  } else if (container) {
    error(
      header.scope,
      name.span,
      'no-matching-declaration',
      `\`${container.owner.name}\` declares no template \`${template.name}\` with this signature`,
    );
  } else {
    template.access = placement.access;
    addName(home, key, template);
  }
  observeName(header.scope, name.last.span, earlier ?? template);
}

/** The instance that an explicit specialisation or instantiation names. */
function findInstance(
  written: Scope,
  node: FunctionSyntax,
): { entity: FunctionEntity; scope: Scope } | undefined {
  const { name } = node.declarator;
  const container = name && resolveQualifiers(written, name);
  if (!name || typeof container === 'string') return undefined;
  const scope = container ? reenter(written, container) : written;
  const { type } = resolveFunctionType(scope, node, written);
  const nodes = templateArgumentsOf(name.last);
  const args = nodes && resolveArguments(written, nodes);
  const meanings = lookupQualified(container ?? declaringScope(written), { name: functionKey(node) });
  const matches = meanings
    .flatMap((each) =>
      each.kind === 'function-template'
        ? (specializeForType(each, args, type, name.span) ?? [])
        : each.kind === 'function' && container?.kind === 'class' && !args
          ? [each]
          : [],
    )
    .filter((each) => keyOfParameters(each.type) === keyOfParameters(type));
  const { length } = type.parameters;
  matches.sort(({ detail: a }, { detail: b }) =>
    a.template && b.template ? compareTemplates(b.template, a.template, [length, length]) : 0,
  );
  if (matches.length > 0) return { entity: matches[0], scope };
  if (meanings.length === 0) reportUnknown(written, name.last, container, 'name');
  else
    error(
      written,
      name.span,
      'no-matching-declaration',
      `no template \`${keyOf(name.last)}\` has this signature`,
    );
  return undefined;
}

function specializeFunction(written: Scope, node: FunctionSyntax): void {
  const found = findInstance(written, node);
  if (!found) return;
  const { entity, scope } = found;
  redeclareFunction(scope, entity, makeFunction(scope, node, entity.parent ?? scope.owner, written), true);
}

export function instantiateExplicitly(
  scope: Scope,
  { declaration, extern }: ast.ExplicitInstantiation,
): void {
  const syntax = functionSyntaxOf(declaration);
  if (syntax) {
    const found = findInstance(scope, syntax);
    if (found && !extern) useFunction(scope, found.entity, declaration.span);
    return;
  }
  const type = resolveSpecifiers(scope, declaration.specifiers);
  if (extern || type.kind !== 'class' || !completeClass(type.entity) || type.entity.library) return;
  const members = type.entity.scope;
  for (const name of [...members.names.keys(), ...(members.pending?.keys() ?? [])]) {
    for (const member of declaredIn(members, name)) {
      if (member.kind === 'function' && !member.detail.defaulted && !member.detail.deleted)
        useFunction(scope, member, declaration.span);
    }
  }
}
