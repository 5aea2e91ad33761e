import type * as ast from '../../parse/ast';
import { unevaluated } from '../checker';
import { declareClassName, exposeAnonymousMembers, isAnonymousAggregate } from '../classes/declare';
import { declareField, declareFriend } from '../classes/members';
import { toBool } from '../conversions/contextual';
import { constantOf } from '../expressions/constants';
import { checkExpression } from '../expressions/expression';
import type { Access, LocalDefinition, Type } from '../model';
import { createHiddenVariable } from '../names/entities';
import { declaringScope, inLibrary, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { isQualified, keyOf } from '../names/symbols';
import type { Alias } from '../names/symbols';
import { error, noteOrigin, quote, unsupported } from '../report';
import { declareGuide, declareTemplate, instantiateExplicitly } from '../templates/declare';
import { applyDerivations } from '../types/declarators';
import { hasError, sameType } from '../types/relations';
import { resolveSpecifiers, resolveTypeId } from '../types/resolve';
import { readAttributes } from './attributes';
import { declareBindings } from './bindings';
import { declareFunction } from './declare-function';
import { functionSyntaxOf, isFunctionDeclarator } from './functions';
import { introduce } from './introduce';
import { declareNamespaceAlias, declareUsing, openNamespace, useNamespace } from './namespaces';
import { declareVariable, defineVariable } from './variables';

/** What the surroundings of a declaration say about it. */
export interface Placement {
  readonly access?: Access;
  readonly externC?: boolean;
  /** Follows an `extern "C"` without braces. */
  readonly extern?: boolean;
  /** Replaces the member that a class template would give. */
  readonly specialization?: boolean;
  /** Declared on demand, so its body or initialiser waits until it is used. */
  readonly late?: boolean;
  /** Where a friend is declared. */
  readonly home?: Scope;
  /** Receives the variables of a declaration statement. */
  readonly locals?: LocalDefinition[];
}

export function declare(scope: Scope, node: ast.Declaration, placement: Placement): void {
  noteOrigin(scope, node.span);
  if (isFriend(node) && !placement.home) {
    declareFriend(scope, node);
    return;
  }
  switch (node.kind) {
    case 'simple':
      return declareSimple(scope, node, placement);
    case 'function':
      return declareFunction(scope, node, placement);
    case 'unparsed-function':
      return declare(scope, node.parse(), placement);
    case 'unparsed-group':
      return node.parse().forEach((each) => declare(scope, each, placement));
    case 'binding':
      return declareBindings(scope, node, placement);
    case 'template':
      return declareTemplate(scope, node, placement);
    case 'deduction-guide':
      return declareGuide({ parameters: [], scope }, node);
    case 'explicit-instantiation':
      return instantiateExplicitly(scope, node);
    case 'namespace': {
      const inner = openNamespace(scope, node);
      return node.declarations.forEach((each) => declare(inner, each, { externC: placement.externC }));
    }
    case 'linkage':
      return node.declarations.forEach((each) =>
        declare(scope, each, { ...linkagePlacement(node), late: placement.late }),
      );
    case 'namespace-alias':
      return declareNamespaceAlias(scope, node);
    case 'using-namespace':
      return useNamespace(scope, node);
    case 'using':
      return node.names.forEach((each) => declareUsing(scope, each.name, each.pack));
    case 'alias':
      return declareAlias(scope, node.name, resolveTypeId(scope, node.type), node.attributes, placement);
    case 'static-assert':
      return checkStaticAssert(scope, node);
    case 'access':
    case 'empty':
      return;
  }
}

export function linkagePlacement({ language, braced }: ast.LinkageSpecification): Placement {
  return { externC: language === 'C', extern: !braced };
}

export function isFriend(node: ast.Declaration): boolean {
  if (node.kind === 'template') return isFriend(node.declaration);
  return (node.kind === 'simple' || node.kind === 'function') && node.specifiers.keywords.has('friend');
}

function declareSimple(scope: Scope, node: ast.SimpleDeclaration, placement: Placement): void {
  const { specifiers, declarators } = node;
  const { keywords, type: specifier } = specifiers;
  const lone = functionSyntaxOf(node);
  if (lone) return declareFunction(scope, lone, placement);
  if (
    declarators.length === 0 &&
    specifier?.kind === 'elaborated' &&
    specifier.key !== 'enum' &&
    !isQualified(specifier.name)
  ) {
    declareClassName(declaringScope(scope), specifier.name.last, specifier.key).access ??= placement.access;
    return;
  }
  const base = resolveSpecifiers(
    scope,
    specifiers,
    !keywords.has('typedef') && declarators.every(({ declarator }) => declarator.derivations.length === 0),
  );
  if ((specifier?.kind === 'class' || specifier?.kind === 'enum') && 'entity' in base)
    base.entity.access ??= placement.access;
  if (isAnonymousAggregate(node) && base.kind === 'class' && scope.kind !== 'class') {
    const variable = createHiddenVariable(scope, '', node.span, base);
    defineVariable(scope, variable, { style: 'none', operands: [], span: node.span }, placement);
    exposeAnonymousMembers(scope, base.entity, { variable, path: [] });
  } else if (isAnonymousAggregate(node)) {
    declareField(scope, specifiers, base, undefined, placement);
  }
  let deduced: Type | undefined;
  for (const item of declarators) {
    const { declarator } = item;
    if (keywords.has('typedef')) {
      if (!declarator.name) continue;
      const name = { text: keyOf(declarator.name.last), span: declarator.name.span };
      declareAlias(
        scope,
        name,
        applyDerivations(scope, base, declarator.derivations, placement.locals),
        [...specifiers.attributes, ...declarator.attributes],
        placement,
      );
    } else if (
      isFunctionDeclarator(declarator) ||
      (base.kind === 'function' && declarator.derivations.length === 0)
    ) {
      declareFunction(scope, { ...item, specifiers }, placement);
    } else if (scope.kind === 'class' && !keywords.has('static')) {
      declareField(scope, specifiers, base, item, placement);
    } else {
      const type = declareVariable(scope, specifiers, base, item, placement)?.type;
      if (specifier?.kind !== 'auto' || !type || hasError(type) || declarator.derivations.length > 0)
        continue;
      deduced ??= type;
      if (!sameType(deduced, type))
        error(
          scope,
          item.span,
          'invalid-auto',
          `one \`auto\` cannot stand for both ${quote(deduced)} and ${quote(type)}`,
          { help: 'Declare them separately.' },
        );
    }
  }
}

function declareAlias(
  scope: Scope,
  name: ast.Identifier,
  type: Type,
  attributes: readonly ast.Attribute[],
  { access }: Placement,
): void {
  if ('entity' in type && type.entity.name === '') type.entity.name = name.text;
  const alias: Alias = {
    kind: 'alias',
    name: name.text,
    span: name.span,
    parent: scope.owner,
    library: inLibrary(scope, name.span),
    type,
    access,
    attributes: readAttributes(scope, attributes),
  };
  introduce(scope, alias);
  observeName(scope, name.span, alias);
}

/** How one of our headers marks an assertion that fails on valid code. */
const UNSUPPORTED = 'unsupported: ';

function checkStaticAssert(scope: Scope, { condition, message, span }: ast.StaticAssert): void {
  const value = unevaluated(scope.checker, () => toBool(scope, checkExpression(scope, condition)), false);
  const constant = constantOf(scope, value, 'the condition of a `static_assert`');
  if (constant?.kind === 'integer' && constant.value === 0n) {
    if (message?.startsWith(UNSUPPORTED) && inLibrary(scope, span))
      unsupported(scope, span, message.slice(UNSUPPORTED.length));
    else error(scope, span, 'static-assertion', `static assertion failed${message ? `: ${message}` : ''}`);
  }
}
