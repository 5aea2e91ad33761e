import type * as ast from '../../parse/ast';
import { whenClassIsComplete } from '../classes/complete';
import { classifySpecial, makeDefaulted } from '../classes/special-members';
import { defaultArgument } from '../expressions/calls';
import { describeType } from '../model';
import type { ExecutionSpace, FunctionEntity } from '../model';
import { checkGlobalName, checkReplaceable } from '../names/clashes';
import { classOf, isInsideTemplate } from '../names/entities';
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
import { hasError, isDependent, keyOfParameters, sameType } from '../types/relations';
import type { Placement } from './declare';
import { functionKey, makeFunction } from './functions';
import { introduce } from './introduce';
import { checkDefaultsTrail, checkOutsideKeywords, checkSignature } from './signature-rules';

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
  const mustMatch =
    fresh.space === 'kernel' || fresh.detail.spaceWritten || (!takesOver && fresh.detail.definition);
  if ((entity.space === 'kernel') !== (fresh.space === 'kernel') && mustMatch) {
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
  if (container === written && written.kind === 'class') {
    const span = { ...name.span, endLine: name.last.span.line, endColumn: name.last.span.column };
    error(
      written,
      span,
      'extra-qualification',
      'inside its class, a member is declared without the class name',
      { fix: replaceWith(span, '', 'Remove the class name') },
    );
    return declareFunction(
      written,
      { ...node, declarator: { ...node.declarator, name: { ...name, global: false, qualifiers: [] } } },
      placement,
    );
  }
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
  checkOutsideKeywords(scope, container, node.specifiers);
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
  if (distinct && !fresh.library && !hasError(fresh.type)) checkGlobalName(home, fresh, [earlier]);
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
    checkSignature(scope, entity, node);
    introduce(home, entity, key);
  }
  checkDefaultsTrail(scope, entity, node);
  if (node.definedAs === 'default') makeDefaulted(scope, entity, !container);
  if (local) addName(written, key, entity);
  observeName(scope, name.last.span, entity);
  const eager =
    (placement.specialization || (!placement.late && !isInsideTemplate(entity))) &&
    !inLibrary(scope, name.span);
  if (!eager) return;
  whenClassIsComplete(scope, () => checkDefaultArguments(fresh));
  if (node.body || (container && node.definedAs === 'default'))
    whenClassIsComplete(scope, () => checkBody(entity));
}

function checkDefaultArguments({ type, detail }: FunctionEntity): void {
  for (const [index, preset] of detail.defaults.entries())
    if (preset) defaultArgument(type.parameters[index], preset);
}
