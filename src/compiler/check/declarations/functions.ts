import type * as ast from '../../parse/ast';
import { attempt } from '../checker';
import { toBool } from '../conversions/contextual';
import { evaluate } from '../expressions/constants';
import { checkExpression } from '../expressions/expression';
import { classType, describeType, ERROR } from '../model';
import type { FunctionEntity, Parent, Type } from '../model';
import { createFunction } from '../names/entities';
import { declaringScope } from '../names/scope';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR, keyOf } from '../names/symbols';
import type { FunctionSyntax } from '../names/symbols';
import { applyDerivations, resolveSignature } from '../types/declarators';
import type { Signature } from '../types/declarators';
import { functionType } from '../types/relations';
import { resolveSpecifiers, resolveTypeId } from '../types/resolve';
import { readAttributes } from './attributes';
import { checkKernel, writtenSpace } from './kernels';

export function isFunctionDeclarator({ derivations }: ast.Declarator): boolean {
  return derivations.at(-1)?.kind === 'function';
}

/** The one function that a declaration declares, if that is what it does. */
export function functionSyntaxOf(node: ast.Declaration): FunctionSyntax | undefined {
  if (node.kind === 'function') return node;
  if (node.kind !== 'simple' || node.declarators.length !== 1 || node.specifiers.keywords.has('typedef'))
    return undefined;
  const [item] = node.declarators;
  return isFunctionDeclarator(item.declarator)
    ? {
        specifiers: node.specifiers,
        declarator: item.declarator,
        span: node.span,
        definedAs: item.definedAs,
        override: item.override,
        final: item.final,
      }
    : undefined;
}

export function signatureNode({ declarator }: FunctionSyntax): ast.FunctionDerivation {
  const last = declarator.derivations.at(-1);
  if (last?.kind === 'function') return last;
  // Declared through a typedef, which has no syntax for its parameters.
  return {
    kind: 'function',
    parameters: [],
    variadic: false,
    cv: { const: false, volatile: false, restrict: false },
    span: declarator.span,
  };
}

export function functionKey({
  specifiers,
  declarator,
}: Pick<FunctionSyntax, 'specifiers' | 'declarator'>): string {
  const last = declarator.name?.last;
  if (!last) return '';
  return last.kind === 'identifier' && !specifiers.type ? CONSTRUCTOR : keyOf(last);
}

/** A result type written before a qualified name is looked up outside its class, in `resultScope`. */
export function resolveFunctionType(scope: Scope, node: FunctionSyntax, resultScope = scope): Signature {
  const { specifiers, declarator } = node;
  const last = declarator.name?.last;
  const base =
    last?.kind === 'conversion'
      ? resolveTypeId(scope, last.type)
      : resolveSpecifiers(resultScope, specifiers);
  if (!isFunctionDeclarator(declarator))
    return { type: base.kind === 'function' ? base : functionType(ERROR, []), parameters: [] };
  const result = applyDerivations(resultScope, base, declarator.derivations.slice(0, -1));
  if (scope.checker.trap?.failure) return { type: functionType(ERROR, []), parameters: [] };
  const { owner } = scope;
  const member =
    owner.kind === 'class' &&
    !owner.closure &&
    !specifiers.keywords.has('static') &&
    !specifiers.keywords.has('friend');
  return resolveSignature(scope, result, signatureNode(node), member ? classType(owner) : undefined);
}

function roleOf(node: FunctionSyntax, parent: Parent): FunctionEntity['role'] {
  const last = node.declarator.name?.last;
  const allocates = last?.kind === 'operator' && /^(new|delete)/.test(last.operator);
  if (parent.kind !== 'class' || allocates || node.specifiers.keywords.has('static')) return 'free';
  return last?.kind === 'destructor'
    ? 'destructor'
    : functionKey(node) === CONSTRUCTOR
      ? 'constructor'
      : 'method';
}

function nameOf(node: FunctionSyntax, result: Type): string {
  const last = node.declarator.name?.last;
  if (last?.kind === 'conversion') return `operator ${describeType(result)}`;
  return last?.kind === 'destructor' ? `~${last.text}` : last ? keyOf(last) : '';
}

export function isInUnnamedNamespace(entity: Parent | undefined): boolean {
  return (
    entity?.parent !== undefined &&
    ((entity.kind === 'namespace' && entity.name === '') || isInUnnamedNamespace(entity.parent))
  );
}

function promisesNoThrow(scope: Scope, condition: ast.Expression | undefined): boolean {
  if (!condition || condition.kind === 'boolean') return condition?.value ?? false;
  // A condition that needs the parameters or the finished class counts as false, which is always safe.
  const { result } = attempt(scope.checker, () =>
    evaluate(scope, toBool(scope, checkExpression(scope, condition))),
  );
  return result.kind === 'integer' && result.value !== 0n;
}

/** The function that a declaration describes, not yet in any scope. */
export function makeFunction(
  scope: Scope,
  node: FunctionSyntax,
  parent: Parent,
  resultScope = scope,
): FunctionEntity {
  const { specifiers, declarator } = node;
  const { keywords } = specifiers;
  const { type, parameters } = resolveFunctionType(scope, node, resultScope);
  const span = declarator.name?.last.span ?? node.span;
  const entity = createFunction(scope, nameOf(node, type.result), span, type, roleOf(node, parent), parent);
  const { detail } = entity;
  const space = writtenSpace(scope, keywords);
  entity.space = space ?? 'host';
  entity.constexpr = keywords.has('constexpr');
  entity.inline =
    entity.constexpr ||
    keywords.has('inline') ||
    (node.body !== undefined && declaringScope(resultScope).kind === 'class');
  entity.internal = (keywords.has('static') && parent.kind !== 'class') || isInUnnamedNamespace(parent);
  entity.noexcept =
    promisesNoThrow(scope, signatureNode(node).noexcept) ||
    (entity.role === 'destructor' && !signatureNode(node).noexcept);
  entity.pure = node.definedAs === 'pure';
  entity.attributes = readAttributes(scope, specifiers.attributes, declarator.attributes);
  detail.spaceWritten = space !== undefined;
  detail.explicit = keywords.has('explicit');
  detail.virtual = keywords.has('virtual');
  detail.final = node.final ?? false;
  detail.deleted = node.definedAs === 'delete';
  detail.parameterNames = parameters.map(({ variable }) => variable.name);
  detail.defaults.push(
    ...parameters.map(({ node: { defaultValue } }) => defaultValue && { node: defaultValue, scope }),
  );
  if (node.body) detail.definition = { node, scope };
  if (parent.kind === 'class' && parent.detail.lambda) {
    entity.constexpr = true;
    entity.inferredSpace = space === undefined;
    const around = parent.detail.lambda.enclosing.frame?.function.space;
    entity.space = space ?? (around === 'kernel' ? 'device' : (around ?? 'host'));
  }
  if (entity.space === 'kernel') checkKernel(scope, entity, node);
  return entity;
}
