import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { isolated } from '../checker';
import { checkInitial, defaultInitialize, initialize } from '../conversions/initialize';
import { make } from '../expressions/build';
import { classType, innermostElement, isConst, layoutOf } from '../model';
import type {
  BaseClass,
  ClassEntity,
  Expression,
  FieldEntity,
  FieldInitializer,
  FunctionBody,
} from '../model';
import { lookupName } from '../names/resolve';
import { childScope, declaredIn, observeName } from '../names/scope';
import type { Scope } from '../names/scope';
import { isQualified, keyOf } from '../names/symbols';
import { reportUnknown } from '../names/unknown';
import { error, fail, quote } from '../report';
import { expandPack } from '../templates/packs';
import { resolveTypeName } from '../types/resolve';
import { abstractMemberOf } from './virtuals';

/** In construction order. An abstract class is never the complete object, so it builds no virtual base. */
export function basesToConstruct(entity: ClassEntity): BaseClass[] {
  const { virtualBases } = layoutOf(entity);
  const shared = virtualBases.length > 0 && abstractMemberOf(entity) ? [] : virtualBases;
  return [...shared, ...entity.bases.filter((base) => !base.virtual)];
}

/** A field's default member initialiser, checked afresh for each constructor or aggregate that uses it. */
export function defaultMemberValue(user: Scope, field: FieldEntity): Expression | undefined {
  const node = field.parent.detail.fieldInitializers.get(field);
  if (!node) return undefined;
  const scope = childScope(field.parent.scope, 'block');
  scope.self = classType(field.parent);
  if (user.frame?.function.parent === field.parent)
    Object.assign(scope, { frame: user.frame, owner: user.frame.function });
  return isolated(scope.checker, () =>
    initialize(scope, field.type, checkInitial(scope, node, node.span), {
      action: 'initialize',
      name: field.name,
    }),
  );
}

type Written = ReadonlyMap<FieldEntity, Expression>;

function isWrittenInside({ name, type }: FieldEntity, written: Written): boolean {
  return (
    name === '' &&
    type.kind === 'class' &&
    type.entity.fields.some((inner) => written.has(inner) || isWrittenInside(inner, written))
  );
}

function initializeFields(
  scope: Scope,
  entity: ClassEntity,
  written: Written,
  span: Span,
  trial: boolean,
): FieldInitializer[] {
  const { fieldInitializers } = entity.detail;
  let { fields } = entity;
  if (entity.key === 'union') {
    const active =
      fields.find((field) => written.has(field) || isWrittenInside(field, written)) ??
      fields.find((field) => fieldInitializers.has(field));
    if (active || !trial) fields = active ? [active] : [];
  }
  return fields.flatMap((field) => {
    const { type, name } = field;
    if (trial && fieldInitializers.has(field)) return [];
    let value = written.get(field) ?? defaultMemberValue(scope, field);
    if (!value && name === '' && type.kind === 'class' && !trial) {
      const inner = initializeFields(scope, type.entity, written, span, false);
      const untouched = inner.every((each) => each.value.kind === 'uninitialized');
      value = make(
        untouched ? { kind: 'uninitialized' } : { kind: 'record', bases: [], fields: inner },
        type,
        span,
      );
    }
    if (!value && (type.kind === 'reference' || (isConst(type) && innermostElement(type).kind !== 'class'))) {
      value = fail(
        scope,
        span,
        'missing-initializer',
        `this constructor does not initialise the ${type.kind === 'reference' ? 'reference' : '`const`'} member \`${name}\``,
        { help: `Add \`${name}(value)\` to the initialiser list, after a \`:\`.` },
      );
    }
    return [{ field, value: value ?? defaultInitialize(scope, type, span) }];
  });
}

export function defaultFields(
  scope: Scope,
  entity: ClassEntity,
  span: Span,
  trial: boolean,
): FieldInitializer[] {
  return initializeFields(scope, entity, new Map(), span, trial);
}

/** What a constructor does before its body. */
export function checkConstruction(
  outer: Scope,
  entity: ClassEntity,
  nodes: readonly ast.MemberInitializer[],
  span: Span,
): Pick<FunctionBody, 'bases' | 'fields' | 'delegate'> {
  const fields = new Map<FieldEntity, Expression>();
  const classes = new Map<ClassEntity, Expression>();
  const add = (scope: Scope, { name, initializer, span: at }: ast.MemberInitializer): void => {
    const member = isQualified(name) ? undefined : declaredIn(entity.scope, keyOf(name.last)).at(0);
    const field =
      member?.kind === 'field' ? member : member?.kind === 'indirect-field' ? member.path.at(-1) : undefined;
    const initial = checkInitial(scope, initializer, at);
    if (field) {
      observeName(scope, name.span, field);
      if (fields.has(field))
        error(scope, name.span, 'invalid-member-initializer', `\`${field.name}\` is initialised twice`);
      fields.set(field, initialize(scope, field.type, initial, { action: 'initialize', name: field.name }));
      return;
    }
    const found = lookupName(scope, name, true);
    if (typeof found === 'object' && found.meanings.length === 0)
      return reportUnknown(scope, name.last, entity.scope, 'name');
    const type = resolveTypeName(scope, name, false, true);
    const allowed =
      type.kind === 'class' &&
      (type.entity === entity ||
        [...entity.bases, ...layoutOf(entity).virtualBases].some((base) => base.entity === type.entity));
    if (allowed)
      classes.set(type.entity, initialize(scope, classType(type.entity), initial, { action: 'initialize' }));
    else if (type.kind !== 'error' && !entity.detail.broken)
      error(
        scope,
        name.span,
        'invalid-member-initializer',
        `${quote(type)} is not a direct base of \`${entity.name}\``,
      );
  };
  for (const node of nodes) {
    if (node.pack) expandPack(outer, node, (inner) => add(inner, node));
    else add(outer, node);
  }
  const delegate = classes.get(entity);
  if (delegate) {
    if (nodes.length > 1)
      error(
        outer,
        nodes[1].span,
        'invalid-member-initializer',
        'a constructor that delegates cannot initialise anything else',
      );
    return { bases: [], fields: [], delegate };
  }
  const bases = basesToConstruct(entity).map((base) => ({
    base,
    value: classes.get(base.entity) ?? defaultInitialize(outer, classType(base.entity), span),
  }));
  return { bases, fields: initializeFields(outer, entity, fields, span, false) };
}
