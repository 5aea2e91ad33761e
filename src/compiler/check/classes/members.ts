import type * as ast from '../../parse/ast';
import { attempt } from '../checker';
import { readAttributes } from '../declarations/attributes';
import { declare } from '../declarations/declare';
import type { Placement } from '../declarations/declare';
import { functionSyntaxOf } from '../declarations/functions';
import { introduce } from '../declarations/introduce';
import { writtenMemory } from '../declarations/kernels';
import { deferDeclaration } from '../declarations/lazy';
import { integerConstant } from '../expressions/constants';
import { ERROR, integerOf, sizeOf } from '../model';
import type { Type } from '../model';
import { createField } from '../names/entities';
import { childScope, enclosingNamespace, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { isQualified, keyOf, templateArgumentsOf } from '../names/symbols';
import { error, quote, warn } from '../report';
import { declaredName } from '../templates/out-of-line';
import { requireConcrete } from '../types/complete';
import { applyDerivations } from '../types/declarators';
import { resolveSpecifiers } from '../types/resolve';
import { whenClassIsComplete } from './complete';
import { defaultMemberValue } from './construction';
import { exposeAnonymousMembers } from './declare';

/** Without an `item`, the field is an anonymous struct or union. */
export function declareField(
  scope: Scope,
  specifiers: ast.Specifiers,
  base: Type,
  item: ast.InitDeclarator | undefined,
  { access }: Placement,
): void {
  const { owner } = scope;
  if (owner.kind !== 'class') return;
  const { keywords } = specifiers;
  const part = item?.declarator.name?.last;
  const span = part?.span ?? item?.span ?? specifiers.span;
  let type = applyDerivations(scope, base, item?.declarator.derivations ?? []);
  const flexible = type.kind === 'array' && type.length === undefined ? type.element : undefined;
  if (!requireConcrete(scope, span, flexible ?? type)) type = ERROR;
  const previous = owner.key === 'union' ? undefined : owner.fields.at(-1);
  if (previous?.type.kind === 'array' && previous.type.length === undefined) {
    error(
      scope,
      previous.span,
      'incomplete-type',
      `\`${previous.name}\` needs a length, because it is not the last member`,
    );
  }
  if (keywords.has('constexpr'))
    error(scope, span, 'invalid-member', 'a `constexpr` data member must also be `static`');
  const memory = writtenMemory(scope, keywords);
  if (memory && memory !== 'device')
    warn(
      scope,
      span,
      'ignored-qualifier',
      `\`__${memory}__\` is ignored on a data member, which lives wherever its object does`,
    );
  const field = createField(owner, part ? keyOf(part) : '', span, type, keywords.has('mutable'));
  field.access = access;
  field.attributes = readAttributes(scope, specifiers.attributes, item?.declarator.attributes);
  if (item?.bitWidth && type.kind !== 'error') {
    const width = Number(integerConstant(scope, item.bitWidth, 'the width of a bit-field') ?? 1n);
    if (!integerOf(type))
      error(scope, span, 'invalid-bit-field', `a bit-field must have an integer type, not ${quote(type)}`);
    else if (width < (part ? 1 : 0))
      error(scope, item.bitWidth.span, 'invalid-bit-field', `a bit-field cannot be ${width} bits wide`);
    else field.bits = { shift: 0, width: Math.min(width, sizeOf(type) * 8) };
  }
  if (item?.initializer) owner.detail.fieldInitializers.set(field, item.initializer);
  if (item?.initializer && !owner.detail.lazy)
    whenClassIsComplete(scope, () => defaultMemberValue(scope, field));
  owner.fields.push(field);
  introduce(scope, field);
  if (part) observeName(scope, span, field);
  if (!item && type.kind === 'class') exposeAnonymousMembers(scope, type.entity, { path: [field] }, access);
}

export function declareFriend(scope: Scope, node: ast.Declaration): void {
  const { owner } = scope;
  if (owner.kind !== 'class')
    return error(scope, node.span, 'invalid-member', '`friend` can be used only inside a class');
  const inner = node.kind === 'template' ? node.declaration : node;
  const name = declaredName(inner);
  const syntax = functionSyntaxOf(inner);
  if (name) owner.detail.friendNames.add(keyOf(name.last));
  if (!syntax || !name) {
    if (inner.kind !== 'simple' || name) return;
    const { result } = attempt(scope.checker, () => resolveSpecifiers(scope, inner.specifiers));
    if (result.kind === 'class') owner.detail.friendNames.add(result.entity.name);
    return;
  }
  if (isQualified(name) || templateArgumentsOf(name.last)) return;
  const namespace = enclosingNamespace(scope);
  if (!owner.detail.lazy) return declare(scope, node, { home: namespace });
  if (!syntax.body) return;
  const home = (owner.detail.hiddenFriends ??= childScope(namespace, 'namespace'));
  deferDeclaration(scope, node, [keyOf(name.last)], { home, late: true }, home);
}
