import type { Span } from '../../../ir/span';
import type * as ast from '../../parse/ast';
import { derivesFrom } from '../classes/hierarchy';
import { declaredDestructor } from '../classes/special-members';
import { toBase } from '../conversions/standard';
import { classType, CONST, qualified, qualifiedName, VOID } from '../model';
import type { ClassEntity, Expression, FieldEntity } from '../model';
import { lookupMember } from '../names/lookup';
import { lookupName } from '../names/resolve';
import type { Found, Unresolved } from '../names/resolve';
import type { Scope } from '../names/scope';
import { isQualified, keyOf } from '../names/symbols';
import { fail, poison, quote, replaceWith } from '../report';
import { requireComplete } from '../types/complete';
import { hasError, sameUnqualified } from '../types/relations';
import { resolveTypeId } from '../types/resolve';
import { afterEffectsOf, dereference, make, materialize, rvalue, toVoid } from './build';
import { callCandidates } from './calls';
import { checkExpression } from './expression';
import { operandFor } from './names';
import type { Operand } from './operand';
import { overloadedOperator } from './overloaded-operators';

const MAX_ARROW_CHAIN = 32;

/** An object as one of its bases, or as itself. */
export function viewAs(scope: Scope, object: Expression, entity: ClassEntity): Expression {
  const { type, span } = object;
  if (type.kind !== 'class') return object;
  if (type.entity !== entity && !derivesFrom(type.entity, entity))
    return fail(scope, span, 'invalid-base', `\`${qualifiedName(entity)}\` is not a base of ${quote(type)}`);
  return toBase(scope, materialize(scope, object), classType(entity, type.cv), false);
}

export function fieldAccess(scope: Scope, whole: Expression, field: FieldEntity, span: Span): Expression {
  const object = viewAs(scope, whole, field.parent);
  const { type } = field;
  if (object.type.kind === 'error' || hasError(type)) return poison(span);
  if (type.kind === 'reference') return make({ kind: 'member', object, field }, type.target, span, 'lvalue');
  const cv = field.mutable ? whole.type.cv & ~CONST : whole.type.cv;
  return make({ kind: 'member', object, field }, qualified(type, cv), span, object.category);
}

function followArrow(scope: Scope, start: Expression, node: ast.Member): Expression {
  let value = start;
  for (let count = 0; value.type.kind === 'class' && count < MAX_ARROW_CHAIN; count++) {
    const next = overloadedOperator(scope, '->', [value], node.object.span, node.operatorSpan);
    if (!next) break;
    value = next;
  }
  const pointer = rvalue(value);
  if (pointer.type.kind === 'pointer') return dereference(pointer, pointer.type.target, node.object.span);
  if (pointer.type.kind === 'error') return pointer;
  const advice =
    pointer.type.kind === 'class'
      ? { help: 'It is an object, so use `.`.', fix: replaceWith(node.operatorSpan, '.') }
      : {};
  return fail(
    scope,
    node.operatorSpan,
    'not-a-pointer',
    `\`->\` needs a pointer, but this is ${quote(pointer.type)}`,
    advice,
  );
}

function objectOf(scope: Scope, node: ast.Member): Expression {
  const written = checkExpression(scope, node.object);
  const object = node.arrow ? followArrow(scope, written, node) : written;
  scope.checker.observer?.onMember(node, object.type);
  return object;
}

function findMember(scope: Scope, entity: ClassEntity, name: ast.Name): Found | Unresolved {
  const { qualifiers, last } = name;
  if (isQualified(name)) {
    const first = qualifiers.at(0);
    const inClass =
      first?.kind === 'identifier' &&
      !first.templateArguments &&
      lookupMember(entity, { name: first.text, typesOnly: true }).length > 0;
    return lookupName(
      inClass ? { ...scope, parent: entity.scope, names: new Map(), pending: undefined } : scope,
      name,
    );
  }
  const meanings = lookupMember(entity, { name: keyOf(last) });
  if (last.kind !== 'conversion') return { meanings, container: entity.scope };
  const type = resolveTypeId(scope, last.type);
  return {
    meanings: meanings.filter((each) => each.kind === 'function' && sameUnqualified(each.type.result, type)),
    container: entity.scope,
  };
}

export function checkMember(scope: Scope, node: ast.Member): Operand {
  const object = objectOf(scope, node);
  const { type } = object;
  const { name, span } = node;
  const key = keyOf(name.last);
  if (type.kind === 'error' || key === '') return poison(span);
  if (type.kind !== 'class') {
    const pointsToObject = !node.arrow && type.kind === 'pointer' && type.target.kind === 'class';
    const advice = pointsToObject
      ? { help: 'It is a pointer, so use `->`.', fix: replaceWith(node.operatorSpan, '->') }
      : {};
    return fail(
      scope,
      node.operatorSpan,
      'not-an-object',
      `${quote(type)} is not a struct or class, so it has no member \`${key}\``,
      advice,
    );
  }
  if (type.entity.detail.state !== 'completing' && !requireComplete(scope, node.object.span, type))
    return poison(span);
  const found = findMember(scope, type.entity, name);
  if (typeof found === 'string') return poison(span);
  const value = operandFor(scope, name, found, object, span);
  return value.kind === 'variable' ? afterEffectsOf(scope, object, value) : value;
}

/** `p->~T()`, which for a type that is not a class does nothing. */
export function checkDestructorCall(scope: Scope, node: ast.Member, span: Span): Expression {
  const object = objectOf(scope, node);
  if (object.type.kind !== 'class')
    return object.type.kind === 'error' ? object : { ...toVoid(scope, object), type: VOID };
  const named = isQualified(node.name) ? findMember(scope, object.type.entity, node.name) : undefined;
  const owner =
    typeof named === 'object' && named.container?.owner.kind === 'class'
      ? named.container.owner
      : object.type.entity;
  const destructor = requireComplete(scope, span, object.type) ? declaredDestructor(owner) : undefined;
  return destructor
    ? callCandidates(scope, destructor.name, [destructor], {
        object,
        args: [],
        span,
        qualified: named !== undefined,
      })
    : poison(span);
}

/** The object of `.*` or `->*`, as the class that the pointer is a member of. */
export function memberPointerOperands(
  scope: Scope,
  node: ast.Binary,
  left: Expression,
  right: Expression,
): { object: Expression; pointer: Expression } | undefined {
  const pointer = rvalue(right);
  const base = node.operator === '->*' ? rvalue(left) : left;
  const whole =
    node.operator === '->*' && base.type.kind === 'pointer'
      ? dereference(base, base.type.target, base.span)
      : base;
  if (
    pointer.type.kind === 'member-pointer' &&
    pointer.type.owner.kind === 'class' &&
    whole.type.kind === 'class' &&
    (whole !== base) === (node.operator === '->*')
  ) {
    return { object: viewAs(scope, whole, pointer.type.owner.entity), pointer };
  }
  if (left.type.kind !== 'error' && right.type.kind !== 'error') {
    fail(
      scope,
      node.operatorSpan,
      'invalid-operands',
      `\`${node.operator}\` cannot be applied to ${quote(left.type)} and ${quote(right.type)}`,
    );
  }
  return undefined;
}

export function overloadedArrowStar(
  scope: Scope,
  { operator, span, operatorSpan }: ast.Binary,
  left: Expression,
  right: Expression,
): Expression | undefined {
  return operator === '->*'
    ? overloadedOperator(scope, operator, [left, right], span, operatorSpan)
    : undefined;
}

export function checkMemberAt(scope: Scope, node: ast.Binary): Expression {
  const [left, right] = [checkExpression(scope, node.left), checkExpression(scope, node.right)];
  const overloaded = overloadedArrowStar(scope, node, left, right);
  if (overloaded) return overloaded;
  const operands = memberPointerOperands(scope, node, left, right);
  if (operands?.pointer.type.kind !== 'member-pointer') return poison(node.span);
  const { target } = operands.pointer.type;
  if (target.kind === 'function')
    return fail(scope, node.span, 'missing-call', 'a pointer to a member function can only be called');
  return make(
    { kind: 'member-at', ...operands },
    qualified(target, operands.object.type.cv),
    node.span,
    operands.object.category,
  );
}
