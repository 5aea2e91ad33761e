import type * as ast from '../../parse/ast';
import { attempt } from '../checker';
import { classifySpecial, makeDefaulted } from '../classes/special-members';
import { toBool } from '../conversions/contextual';
import { evaluate } from '../expressions/constants';
import { checkExpression } from '../expressions/expression';
import { classType, describeType, ERROR, withoutReference } from '../model';
import type { ExecutionSpace, FunctionEntity, Parent, Type } from '../model';
import { checkReplaceable } from '../names/clashes';
import { classOf, createFunction, isInsideTemplate } from '../names/entities';
import { resolveQualifiers } from '../names/resolve';
import {
  addName,
  declaredIn,
  declaringScope,
  enclosingNamespace,
  inLibrary,
  observeName,
  reenter,
} from '../names/scope';
import type { Scope } from '../names/scope';
import { CONSTRUCTOR, isCallable, keyOf } from '../names/symbols';
import type { FunctionSyntax } from '../names/symbols';
import { declaredHere, error, quote, replaceWith, warn } from '../report';
import { checkBody } from '../statements/body';
import { declareFunctionTemplate } from '../templates/declare';
import { inventParameters } from '../templates/syntax';
import { applyDerivations, resolveSignature } from '../types/declarators';
import type { Signature } from '../types/declarators';
import { functionType, hasError, isDependent, keyOfParameters, sameType } from '../types/relations';
import { resolveSpecifiers, resolveTypeId } from '../types/resolve';
import { readAttributes } from './attributes';
import type { Placement } from './declare';
import { introduce } from './introduce';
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

function mergeSpaces(a: ExecutionSpace, b: ExecutionSpace): ExecutionSpace {
  return a === b || a === 'kernel' ? a : 'both';
}

/** Folds a later declaration into the first. Where `overriding`, it replaces what a template would give. */
export function redeclareFunction(
  scope: Scope,
  entity: FunctionEntity,
  fresh: FunctionEntity,
  overriding: boolean,
): void {
  const { detail } = entity;
  const { span } = fresh;
  const takesOver = overriding || (entity.library && !fresh.library);
  if (
    !takesOver &&
    !sameType(entity.type.result, fresh.type.result) &&
    !isDependent(fresh.type.result) &&
    !hasError(entity.type) &&
    !hasError(fresh.type)
  ) {
    error(
      scope,
      span,
      'conflicting-declaration',
      `\`${entity.name}\` was declared to return ${quote(entity.type.result)}, but here returns ${quote(fresh.type.result)}`,
      declaredHere(entity),
    );
    return;
  }
  if (
    (entity.space === 'kernel') !== (fresh.space === 'kernel') &&
    (fresh.space === 'kernel' || fresh.detail.spaceWritten)
  ) {
    error(
      scope,
      span,
      'conflicting-declaration',
      `\`${entity.name}\` is \`__global__\` in one declaration but not in the other`,
      declaredHere(entity),
    );
    entity.space = 'kernel';
  }
  if (
    !takesOver &&
    fresh.detail.spaceWritten &&
    entity.space !== 'kernel' &&
    entity.space !== fresh.space &&
    fresh.space !== 'both'
  ) {
    warn(
      scope,
      span,
      'conflicting-spaces',
      `\`${entity.name}\` was declared with other \`__host__\` and \`__device__\` qualifiers, so it is treated as having both`,
      declaredHere(entity),
    );
  }
  if (fresh.detail.spaceWritten || (takesOver && !overriding && fresh.detail.definition))
    entity.space = overriding ? fresh.space : mergeSpaces(entity.space, fresh.space);
  entity.inline ||= fresh.inline;
  entity.constexpr ||= fresh.constexpr;
  if (fresh.attributes) entity.attributes = { ...entity.attributes, ...fresh.attributes };
  for (const [index, given] of fresh.detail.defaults.entries()) {
    if (given && detail.defaults[index] && !takesOver) {
      error(scope, given.node.span, 'invalid-default-argument', 'this default argument was already given', {
        ...declaredHere(entity),
        help: 'Keep it in the first declaration only.',
      });
    }
    detail.defaults[index] ??= given;
  }
  detail.specialized ||= overriding;
  if (!fresh.detail.definition) {
    if (overriding) Object.assign(detail, { definition: undefined, deleted: fresh.detail.deleted });
    return;
  }
  if (detail.definition && !takesOver) {
    if (!isInsideTemplate(entity))
      error(
        scope,
        span,
        'redefinition',
        `\`${entity.name}\` is already defined`,
        declaredHere(entity, 'The first definition is here.'),
      );
    return;
  }
  if (entity.library && !fresh.library) {
    checkReplaceable(scope, fresh);
    detail.replacesLibrary = true;
    entity.attributes = fresh.attributes;
    entity.internal ||= fresh.internal;
  }
  Object.assign(entity, { span, library: fresh.library });
  Object.assign(detail, { definition: fresh.detail.definition, parameterNames: fresh.detail.parameterNames });
  if (detail.state === 'checked') {
    detail.state = 'queued';
    scope.checker.queue.push(entity);
  }
}

function reportUndeclaredMember(scope: Scope, fresh: FunctionEntity, container: Scope, key: string): void {
  const owner = classOf(fresh);
  if (hasError(fresh.type) || owner?.detail.broken) return;
  const others = declaredIn(container, key)
    .filter(isCallable)
    .filter((each) => each.kind !== 'function' || !each.detail.implicit);
  error(
    scope,
    fresh.span,
    'no-matching-declaration',
    `\`${container.owner.name}\` declares no \`${fresh.name}\`${others.length > 0 ? ' with this signature' : ''}`,
    {
      notes: others.map((each) => ({
        text:
          each.kind === 'function'
            ? `It declares \`${describeType(each.type, each.name)}\`.`
            : 'It declares a template.',
        span: each.span,
      })),
      help: 'A definition must match its declaration exactly, `const` included.',
    },
  );
}

export function declareFunction(written: Scope, node: FunctionSyntax, placement: Placement): void {
  const { syntax, invented } = inventParameters(node);
  if (invented.length > 0) {
    warn(
      written,
      invented[0].span,
      'auto-parameter',
      'an `auto` parameter is C++20, which nvcc takes here as an extension',
      { help: 'Make the function a template: `template <class T>`.' },
    );
    return declareFunctionTemplate({ parameters: invented, scope: written }, syntax, placement);
  }
  const { name } = node.declarator;
  const container = name && resolveQualifiers(written, name);
  if (!name || typeof container === 'string') return;
  const local = written.kind === 'block';
  const home = container ?? placement.home ?? (local ? enclosingNamespace(written) : declaringScope(written));
  const scope = container ? reenter(written, container) : written;
  const key = functionKey(node);
  if (
    key === CONSTRUCTOR &&
    (home.kind !== 'class' || (home.owner.name !== keyOf(name.last) && !container))
  ) {
    const returns = keyOf(name.last) === 'main' ? 'int' : 'void';
    error(scope, name.span, 'missing-type', `\`${keyOf(name.last)}\` has no return type`, {
      fix: replaceWith(
        { ...name.span, endColumn: name.span.column, endLine: name.span.line },
        `${returns} `,
        `Add \`${returns}\``,
      ),
    });
    const type: ast.TypeSpecifier = { kind: 'error', span: name.span };
    return declareFunction(written, { ...node, specifiers: { ...node.specifiers, type } }, placement);
  }
  const fresh = makeFunction(scope, node, home.owner, written);
  const signature = keyOfParameters(fresh.type);
  const isConversion = name.last.kind === 'conversion';
  const earlier = declaredIn(home, key).find(
    (each): each is FunctionEntity =>
      each.kind === 'function' &&
      keyOfParameters(each.type) === signature &&
      (home.kind !== 'class' || each.parent === home.owner) &&
      (!isConversion || sameType(each.type.result, fresh.type.result)),
  );
  // A student's function that only shares a name with one of ours is a new one, and wins overload resolution.
  const distinct =
    earlier &&
    earlier.library !== fresh.library &&
    (fresh.library ||
      earlier.parent !== home.owner ||
      !sameType(earlier.type.result, fresh.type.result) ||
      (earlier.space === 'kernel') !== (fresh.space === 'kernel'));
  let entity = fresh;
  if (earlier && !distinct && !hasError(fresh.type)) {
    entity = earlier;
    if (home.kind === 'class' && !container)
      error(
        scope,
        name.span,
        'redefinition',
        `\`${fresh.name}\` is already declared with these parameters`,
        declaredHere(earlier),
      );
    else redeclareFunction(scope, earlier, fresh, placement.specialization ?? false);
  } else if (container) {
    return reportUndeclaredMember(scope, fresh, container, key);
  } else {
    entity.access = placement.access;
    entity.externC = (placement.externC ?? false) && home.kind === 'namespace';
    if (entity.externC && entity.library && !entity.attributes?.op)
      entity.attributes = { native: entity.name, ...entity.attributes };
    if (home.kind === 'class') classifySpecial(entity);
    else if (name.last.kind === 'operator') checkOperatorParameters(scope, entity);
    introduce(home, entity, key);
  }
  checkDefaultsTrail(scope, entity, node);
  if (node.definedAs === 'default') makeDefaulted(scope, entity, !container);
  if (local) addName(written, key, entity);
  observeName(scope, name.last.span, entity);
  const eager = placement.specialization || (!placement.late && !isInsideTemplate(entity));
  if ((!node.body && !(container && node.definedAs === 'default')) || !eager || inLibrary(scope, name.span))
    return;
  if (scope.unit.afterClass) scope.unit.afterClass.push(() => checkBody(entity));
  else checkBody(entity);
}

function checkOperatorParameters(scope: Scope, { name, span, type }: FunctionEntity): void {
  if (
    name.includes(' ') ||
    hasError(type) ||
    type.parameters.some((each) => 'entity' in withoutReference(each))
  )
    return;
  error(scope, span, 'invalid-operator', `\`${name}\` needs a parameter of a class or enumeration type`);
}

function checkDefaultsTrail(
  scope: Scope,
  { detail: { defaults } }: FunctionEntity,
  node: FunctionSyntax,
): void {
  const early = defaults.find((each, index) => each && index < defaults.length - 1 && !defaults[index + 1]);
  if (!early || signatureNode(node).parameters.some(({ declarator }) => declarator.pack)) return;
  error(
    scope,
    early.node.span,
    'invalid-default-argument',
    'every parameter after one with a default needs a default too',
  );
}
